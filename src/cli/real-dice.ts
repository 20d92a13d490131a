import { InvalidArgumentError } from "commander";
import { readNumber } from "../notation/number.js";
import type { Face } from "../roll/real-dice.js";

// Matches one face and the comma after it. `readFaces` adds a comma after the last face.
const FACE = /([^"“”,，]*)(?:["“”]([^"“”]*)["“”]\s*)?[,，]/guy;

/** The numbers or words printed on dice and cards that are on a table. */
export function readFaces(text: string): Face[] {
  const items = [...`${text},`.matchAll(FACE)];
  const faces = items.flatMap<Face>(([, bare = "", quoted]) =>
    quoted === undefined ? unquoted(bare.trim()) : withQuotes(bare.trim(), quoted),
  );
  const whole = items.map(([item]) => item).join("") === `${text},`;
  if (whole && faces.every((face) => typeof face === "string" || Number.isInteger(face))) return faces;
  throw new InvalidArgumentError(
    `It must be whole numbers or words with commas between, as in 3,6,2,4 or 'hit,"hit, surge",""' or '14 spades,2 hearts'.`,
  );
}

/** A card may be given as a roll prints it: `14 "spades"`. */
function withQuotes(before: string, word: string): Face {
  if (before === "") return word;
  const number = readNumber(before);
  return number === undefined ? Number.NaN : `${number} ${word}`;
}

/** Spaces part numbers, but may be within a word. */
function unquoted(item: string): Face[] {
  const numbers = item.split(/\s+/).map(readNumber);
  return item && numbers.includes(undefined) ? [item] : numbers.map((number) => number ?? Number.NaN);
}
