import { setImmediate } from "node:timers/promises";
import { grouped } from "../core/quote.js";
import type { Budget } from "../odds/distribution/budget.js";
import { budgetFor } from "../odds/odds.js";

const EVERY_MS = 250;

function show(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** The work that exact odds need is not known in advance, so a terminal shows how much of the budget is spent. */
export function withBudget<Found>(effort: number | undefined, work: (budget: Budget) => Found): Found {
  let shown = false;
  let due = performance.now() + 2 * EVERY_MS;
  const report = (spent: number): void => {
    if (performance.now() < due) return;
    shown = true;
    show(`Working: ${Math.floor(100 * spent)}% of the budget is spent`);
    due = performance.now() + EVERY_MS;
  };
  try {
    return work(budgetFor(effort, report));
  } finally {
    if (shown) show("");
  }
}

/** Takes so many steps. If they are slow, a terminal shows how far they are. */
export async function withProgress(count: number, things: string, step: () => void): Promise<void> {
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
