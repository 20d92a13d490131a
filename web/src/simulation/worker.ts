// Runs one simulation, a slice at a time so that it can report and be stopped.
import { estimatedSeries, type Series } from "../../../src/format/odds/series.js";
import { DiceError, parse, roll } from "../../../src/index.js";
import { type Estimate, Simulation } from "../../../src/simulate/simulate.js";
import { attempt } from "../attempt.js";
import type { Refusal, Subject } from "../odds/messages.js";

const MOST_TRIALS = 100_000;
const FEWEST_TRIALS = 10_000;
// A second or two of rolling.
const DICE_TO_SIMULATE = 20_000_000;
const SLICE_MS = 60;

export type Order = Subject | "stop";

/** The last report has an estimate or a refusal. */
export interface Report {
  readonly trials: number;
  readonly goal: number;
  readonly estimate?: Series;
  readonly refusal?: Refusal;
}

let stopped = false;

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  if (data === "stop") stopped = true;
  else guarded(() => start(data));
});

function report(news: Report): void {
  postMessage(news);
}

function guarded(work: () => void): void {
  const error = attempt(work);
  if (!(error instanceof DiceError)) return;
  report({ trials: 0, goal: 0, refusal: { message: error.message, span: error.span } });
}

function start({ text, dialect, variables }: Subject): void {
  const formula = parse(text, { dialect });
  const affordable = DICE_TO_SIMULATE / (1 + roll(formula, { variables }).dice.length);
  const goal = Math.max(FEWEST_TRIALS, Math.min(MOST_TRIALS, Number(affordable.toPrecision(1))));
  const simulation = new Simulation(formula, { variables });

  function slice(): void {
    const end = performance.now() + SLICE_MS;
    do simulation.roll();
    while (simulation.trials < goal && performance.now() < end);
    const progress = { trials: simulation.trials, goal };
    if (stopped || simulation.trials === goal) {
      report({
        ...progress,
        estimate: estimatedSeries(String(formula), simulation.estimates()[0] as Estimate),
      });
    } else {
      report(progress);
      setTimeout(() => guarded(slice));
    }
  }
  slice();
}
