import { InvalidArgumentError } from "commander";
import { readNumber } from "../notation/number.js";

/** The values printed on dice that were rolled on a table. */
export function readFaces(text: string): number[] {
  const values = text
    .trim()
    .split(/\s*[,，]\s*|\s+/)
    .map(readNumber);
  if (values.every(Number.isInteger)) return values as number[];
  throw new InvalidArgumentError("It must be whole numbers with commas between, as in 3,6,2,4.");
}
