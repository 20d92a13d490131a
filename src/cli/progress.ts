import { setImmediate } from "node:timers/promises";
import { grouped } from "../core/quote.js";

const EVERY_MS = 250;

/** Takes so many steps. If they are slow, a terminal shows how far they are. */
export async function withProgress(count: number, things: string, step: () => void): Promise<void> {
  const show = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  let shown = false;
  let due = performance.now() + EVERY_MS;
  try {
    for (let done = 1; done <= count; done++) {
      step();
      // Reading the clock costs as much as a small roll.
      if (done % (count > 10_000 ? 16 : 1) !== 0 || performance.now() < due) continue;
      shown = true;
      show(`${grouped(done)} of ${grouped(count)} ${things} (${Math.floor((100 * done) / count)}%)`);
      // Lets Ctrl-C be noticed.
      await setImmediate();
      due = performance.now() + EVERY_MS;
    }
  } finally {
    if (shown) show("");
  }
}
