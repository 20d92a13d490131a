import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { printable } from "../core/quote.js";

const BATCH_LENGTH = 16_384;

/** Writes any number of lines in flat memory. Lines made before an error are still written. */
export async function writeLines(lines: Iterable<string>): Promise<void> {
  let batch = "";
  try {
    for (const line of lines) {
      batch += `${line}\n`;
      if (batch.length < BATCH_LENGTH) continue;
      await write(batch);
      batch = "";
      // Lets Ctrl-C and a closed pipe be noticed.
      await setImmediate();
    }
  } finally {
    await write(batch);
  }
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Waits for slow readers of what the console has written, which would otherwise pile up in memory. */
export async function caughtUp(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    // Unlike "drain", a write's callback comes even if the reader has gone.
    if (stream.writableNeedDrain) await new Promise((resolve) => stream.write("", resolve));
  }
}

/** JSON leaves some control characters as they are; their escapes mean the same. */
export function jsonLine(value: unknown): string {
  return printable(JSON.stringify(value));
}
