import { InvalidArgumentError, Option } from "commander";
import { grouped } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import type { Random } from "../random/random.js";
import { secureRandom } from "../random/secure.js";
import { seededRandom } from "../random/seeded.js";

export interface SeedFlag {
  readonly seed?: string;
}

export function seedOption(): Option {
  return new Option("--seed <seed>", "any text; the same seed gives the same rolls");
}

export function randomFrom({ seed }: SeedFlag): Random {
  return seed === undefined ? secureRandom : seededRandom(seed);
}

/** Reads an option's value as a whole number in a range. */
export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    const number = /^\s*\d+\s*$/.test(text) ? Number(text) : undefined;
    if (isWholeIn(number, low, high)) return number;
    throw new InvalidArgumentError(
      `It must be a whole number from ${low} to ${grouped(high)}, in digits alone.`,
    );
  };
}

/** The end of a help page. */
export function examples(...lines: string[]): string {
  return ["\nExamples:", ...lines.map((line) => `  astragal ${line}`)].join("\n");
}
