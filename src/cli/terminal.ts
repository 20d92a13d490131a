import type { WriteStream } from "node:tty";
import { styleText } from "node:util";
import { DiceError } from "../core/errors.js";
import { isWholeIn } from "../core/whole.js";
import { underline } from "../format/error.js";
import { EXIT } from "./exit.js";

const PLAIN_WIDTH = 80;
const NARROWEST = 10;
const WIDEST = 10_000;

export function terminalWidth(): number {
  const widths = [process.stdout.columns, Number(process.env.COLUMNS)];
  return widths.find((width) => isWholeIn(width, NARROWEST, WIDEST)) ?? PLAIN_WIDTH;
}

export function paint(
  colour: "bold" | "dim" | "red" | "cyan",
  text: string,
  stream: WriteStream = process.stdout,
): string {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return coloured ? styleText(colour, text, { validateStream: false }) : text;
}

/** Reports a refused formula with a caret under the place. Any other error is thrown on. */
export function complain(error: unknown, text: string, heading?: string): void {
  if (!(error instanceof DiceError)) throw error;
  if (heading) console.error(heading);
  if (error.span && text.trim()) {
    const [line, carets] = underline(text, error.span);
    console.error(`${line}\n${paint("red", carets, process.stderr)}`);
  }
  console.error(error.message);
  process.exitCode = EXIT.badUsage;
}
