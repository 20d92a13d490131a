import { InvalidArgumentError } from "commander";
import { readNumber } from "../notation/number.js";
import type { Face } from "../roll/real-dice.js";

// Each face ends with a comma, which is added to the last.
const FACE = /(?:\s*["“”]([^"“”]*)["“”]\s*|([^"“”,，]*))[,，]/guy;

/** The numbers or words printed on dice that were rolled on a table. */
export function readFaces(text: string): Face[] {
  const items = [...`${text},`.matchAll(FACE)];
  const faces = items.flatMap<Face>(([, quoted, bare]) => quoted ?? unquoted((bare as string).trim()));
  const whole = items.map(([item]) => item).join("") === `${text},`;
  if (whole && faces.every((face) => typeof face === "string" || Number.isInteger(face))) return faces;
  throw new InvalidArgumentError(
    `It must be whole numbers or words with commas between, as in 3,6,2,4 or 'hit,"hit, surge",""'.`,
  );
}

/** Spaces part numbers, but may be within a word. */
function unquoted(item: string): Face[] {
  const numbers = item.split(/\s+/).map(readNumber);
  return item && numbers.includes(undefined) ? [item] : numbers.map((number) => number ?? Number.NaN);
}
