import { csvLines } from "../../../src/format/odds/csv.js";
import { estimatedSeries, exactSeries, type Series } from "../../../src/format/odds/series.js";
import { DiceError, type Formula, odds, parse, roll, simulate } from "../../../src/index.js";
import { attempt } from "../attempt.js";
import { figuresOf, type Worked } from "./figures.js";
import type { Answer, Question, Refusal, Reply, Request } from "./messages.js";

const MOST_TRIALS = 100_000;
const FEWEST_TRIALS = 200;
// About a second's rolling.
const DICE_TO_SIMULATE = 20_000_000;

let worked: Worked[] = [];

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  const reply: Reply = data === "csv" ? csv() : answer(data);
  postMessage(reply);
});

function csv(): Blob {
  const lines = [...csvLines(worked.map(({ series }) => series))];
  return new Blob([`${lines.join("\n")}\n`], { type: "text/csv;charset=utf-8" });
}

function answer({ formulas, dialect, variables }: Question): Answer {
  const refusals = new Map<number, Refusal>();
  worked = [];
  for (const { place, text, simulate } of formulas) {
    const formula = parse(text, { dialect });
    const series = attempt(() =>
      simulate ? estimate(formula, variables) : exactSeries(String(formula), odds(formula, { variables })),
    );
    if (series instanceof DiceError) {
      const simulable =
        series.code === "LIMIT" &&
        !simulate &&
        !(attempt(() => roll(formula, { variables })) instanceof DiceError);
      refusals.set(place, { message: series.message, span: series.span, simulable });
    } else worked.push({ place, series, check: formula.kind === "check" });
  }
  return { figures: worked.length > 0 ? figuresOf(worked) : undefined, refusals };
}

function estimate(formula: Formula, variables: Question["variables"]): Series {
  const affordable = DICE_TO_SIMULATE / (1 + roll(formula, { variables }).dice.length);
  const trials = Math.max(FEWEST_TRIALS, Math.min(MOST_TRIALS, Number(affordable.toPrecision(1))));
  return estimatedSeries(String(formula), simulate(formula, { variables, trials }));
}
