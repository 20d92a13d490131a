import { fstatSync } from "node:fs";
import { DiceError } from "../core/errors.js";
import { grouped } from "../core/quote.js";

const LONGEST_LINE = 1_000_000;

/** A line of input, or the refusal of one that was too long to keep. */
export type Line = string | DiceError;

/** The lines of a pipe or a file, in flat memory: readline would keep all of an endless one. */
export async function* pipedLines(): AsyncGenerator<Line> {
  let line = "";
  let afterReturn = false;
  for await (const chunk of chunks()) {
    // A \r\n may be split between two chunks.
    const parts = chunk.slice(afterReturn && chunk.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        yield checked(line);
        line = "";
      }
      if (line.length <= LONGEST_LINE) line += part;
    }
  }
  if (line) yield checked(line);
}

function checked(line: string): Line {
  if (line.length <= LONGEST_LINE) return line;
  return new DiceError("LIMIT", `A line can have at most ${grouped(LONGEST_LINE)} characters.`);
}

async function* chunks(): AsyncGenerator<string> {
  try {
    // Node would give a directory as empty input.
    if (fstatSync(0).isDirectory()) throw new Error("it is a directory.");
    yield* process.stdin.setEncoding("utf8");
  } catch (error) {
    throw new DiceError("INVALID", `Could not read the input: ${(error as Error).message}`);
  }
}
