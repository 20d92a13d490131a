import type { WriteStream } from "node:tty";
import { styleText } from "node:util";
import { isWholeIn } from "../core/whole.js";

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

/** Whether a person is typing, and reading. */
export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}
