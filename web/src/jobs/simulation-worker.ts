// Runs one simulation, a slice at a time so that it can report and be stopped.
import { DiceError, type Estimate, rollAll } from "../../../src/index.js";
import { estimatedSeries, headingsOf, read, Simulation, withVariables } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Findings } from "../odds/findings.js";
import { wrapped } from "../odds/parcel.js";
import type { Subject } from "../odds/subject.js";
import { report } from "./report.js";

const MOST_TRIALS = 100_000;
const FEWEST_TRIALS = 10_000;
// A second or two of rolling.
const DICE_TO_SIMULATE = 20_000_000;
const SLICE_MS = 60;

let stopped = false;

addEventListener("message", ({ data }: MessageEvent<Subject | "stop">) => {
  if (data === "stop") stopped = true;
  else guarded(() => start(data));
});

function guarded(work: () => void): void {
  const error = attempt(work);
  if (!(error instanceof DiceError)) return;
  report({ done: 0, goal: 0, refusal: { message: error.message, span: error.span } });
}

function start({ text, dialect, variables }: Subject): void {
  const dice = rollAll(text, { dialect, variables }).reduce((count, { dice }) => count + dice.length, 1);
  const affordable = Number((DICE_TO_SIMULATE / dice).toPrecision(1));
  const goal = Math.max(FEWEST_TRIALS, Math.min(MOST_TRIALS, affordable));
  const simulation = new Simulation(text, { dialect, variables });

  function findings(): Findings {
    const estimates = simulation.estimates();
    const results = headingsOf(withVariables(read(text, dialect), variables)).map((heading, index) => ({
      heading,
      series: estimatedSeries(heading.label, estimates[index] as Estimate, heading.words),
    }));
    return { results };
  }

  function slice(): void {
    const end = performance.now() + SLICE_MS;
    do simulation.roll();
    while (simulation.trials < goal && performance.now() < end);
    const ended = stopped || simulation.trials === goal;
    report({ done: simulation.trials, goal, ...(ended && { parcel: wrapped(findings()) }) });
    if (!ended) setTimeout(() => guarded(slice));
  }
  slice();
}
