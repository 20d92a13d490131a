import { csvLines } from "../../../src/format/odds/csv.js";
import { exactSeries, type Series } from "../../../src/format/odds/series.js";
import { DiceError, odds, parse, roll } from "../../../src/index.js";
import { attempt } from "../attempt.js";
import { figuresOf, type Worked } from "./figures.js";
import {
  type Answer,
  keyOf,
  type Question,
  type Refusal,
  type Reply,
  type Request,
  type Subject,
} from "./messages.js";

let worked: Worked[] = [];
/** What the last question found, so that an edit to one formula does not work out the others again. */
let found = new Map<string, Series | Refusal>();

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  const reply: Reply = data === "csv" ? csv() : answer(data);
  postMessage(reply);
});

function csv(): Blob {
  const lines = [...csvLines(worked.map(({ series }) => series))];
  return new Blob([`${lines.join("\n")}\n`], { type: "text/csv;charset=utf-8" });
}

function answer(question: Question): Answer {
  const earlier = found;
  const refusals = new Map<string, Refusal>();
  found = new Map();
  worked = [];
  for (const { place, subject, estimate } of question) {
    const key = keyOf(subject);
    const series = estimate ?? earlier.get(key) ?? exact(subject);
    if (!estimate) found.set(key, series);
    if ("message" in series) refusals.set(key, series);
    else worked.push({ place, series, check: parse(subject.text, subject).kind === "check" });
  }
  return { figures: worked.length > 0 ? figuresOf(worked) : undefined, refusals };
}

function exact({ text, dialect, variables }: Subject): Series | Refusal {
  const formula = parse(text, { dialect });
  const series = attempt(() => exactSeries(String(formula), odds(formula, { variables })));
  if (!(series instanceof DiceError)) return series;
  const simulable =
    series.code === "LIMIT" && !(attempt(() => roll(formula, { variables })) instanceof DiceError);
  return { message: series.message, span: series.span, simulable };
}
