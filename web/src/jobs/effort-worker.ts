// Works out one formula's exact odds with the largest budget. Nothing can interrupt that, so the page ends it.

import { Budget, MOST_EFFORT, MOST_WORK } from "../../../src/internal.js";
import { exact } from "../odds/exact.js";
import { wrapped } from "../odds/parcel.js";
import { programOdds } from "../odds/program.js";
import type { Subject } from "../odds/subject.js";
import { report } from "./report.js";

const PARTS = 1000;
const PART = (MOST_EFFORT * MOST_WORK) / PARTS;

/** How much work is needed is unknown until it is done, so the only true progress is what is spent. */
class WatchedBudget extends Budget {
  #spent = 0;
  done = 0;

  override spend(work: number): void {
    super.spend(work);
    this.#spent += work;
    if (this.#spent < (this.done + 1) * PART) return;
    this.done = Math.floor(this.#spent / PART);
    report({ done: this.done, goal: PARTS });
  }
}

addEventListener("message", ({ data }: MessageEvent<Subject>) => {
  work(data).catch(reportError);
});

async function work(subject: Subject): Promise<void> {
  const budget = new WatchedBudget(MOST_EFFORT);
  const found = subject.program ? await programOdds(subject.text, MOST_EFFORT) : exact(subject, budget);
  report({
    done: budget.done,
    goal: PARTS,
    ...("message" in found ? { refusal: found } : { parcel: wrapped(found) }),
  });
}
