// Works out one formula's exact odds with the largest budget. Nothing can interrupt that, so the page ends it.

import { Budget, MOST_EFFORT } from "../../../src/internal.js";
import { exact } from "../odds/exact.js";
import { wrapped } from "../odds/parcel.js";
import { programOdds } from "../odds/program.js";
import type { Subject } from "../odds/subject.js";
import { report } from "./report.js";

const PARTS = 1000;

addEventListener("message", ({ data }: MessageEvent<Subject>) => {
  work(data).catch(reportError);
});

async function work(subject: Subject): Promise<void> {
  let done = 0;
  // How much work is needed is unknown until it is done, so the only true progress is what is spent.
  const budget = new Budget(MOST_EFFORT, (spent) => {
    done = Math.floor(spent * PARTS);
    report({ done, goal: PARTS });
  });
  const found = subject.program ? await programOdds(subject.text, MOST_EFFORT) : exact(subject, budget);
  report({
    done,
    goal: PARTS,
    ...("message" in found ? { refusal: found } : { parcel: wrapped(found) }),
  });
}
