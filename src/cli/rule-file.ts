import { createReadStream, fstatSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { DiceError } from "../core/errors.js";
import { MAX_LENGTH } from "../core/limits.js";
import { grouped, printable } from "../core/quote.js";

// More than the longest rule can take, in any script.
const MOST_BYTES = 10 * MAX_LENGTH;

/** The one rule in a file, or in standard input for "-". */
export async function ruleIn(path: string): Promise<string> {
  const text = await textIn(path);
  if (!text) throw unreadable(path, "it is empty");
  return text;
}

function unreadable(path: string, cause: string): DiceError {
  return new DiceError(
    "INVALID",
    `Could not read ${path === "-" ? "the input" : `"${printable(path)}"`}: ${cause}.`,
  );
}

export async function textIn(path: string): Promise<string> {
  let text: string | undefined;
  try {
    const bytes = await firstBytes(path);
    if (bytes.length <= MOST_BYTES) text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw unreadable(path, causeOf(error as NodeJS.ErrnoException));
  }
  text = text?.replace(/\r\n?/g, "\n").trimEnd();
  if (text === undefined || text.length > MAX_LENGTH)
    throw unreadable(path, `a rule can have at most ${grouped(MAX_LENGTH)} characters`);
  return text;
}

/** Stops early, as the file may have no end. */
async function firstBytes(path: string): Promise<Buffer> {
  // Node would give a directory as empty input.
  if (path === "-" && fstatSync(0).isDirectory()) throw new Error("it is a directory");
  let bytes = Buffer.alloc(0);
  for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MOST_BYTES) break;
  }
  return bytes;
}

function causeOf({ code, errno, message }: NodeJS.ErrnoException): string {
  if (code === "EISDIR") return "it is a directory";
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8 text. Save it as UTF-8";
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? printable(message);
}
