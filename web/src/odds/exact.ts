// The exact odds of one formula within a budget, or why there are none.
import { DiceError, rollAll } from "../../../src/index.js";
import {
  type Budget,
  exactSeries,
  headingsOf,
  oddsWithin,
  type ResultHeading,
  read,
  TooMuchWork,
  withVariables,
} from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Findings, Refusal } from "./findings.js";
import { hasChoices, type Subject } from "./subject.js";
import { swept } from "./trend.js";

export function exact(subject: Subject, budget: Budget): Findings | Refusal {
  const findings = attempt(() =>
    subject.axis ? swept(subject, subject.axis, budget) : plain(subject, budget),
  );
  return findings instanceof DiceError ? refusalOf(findings, subject) : findings;
}

function plain({ text, dialect, variables }: Subject, budget: Budget): Findings {
  const reading = read(text, dialect);
  const headings = headingsOf(withVariables(reading, variables));
  const bestPlay = hasChoices({ text, dialect });
  const results = oddsWithin(budget, reading, variables).map((odds, index) => {
    const heading = headings[index] as ResultHeading;
    return { heading, series: { ...exactSeries(heading.label, odds, heading.words), bestPlay } };
  });
  return { results };
}

function refusalOf(error: DiceError, subject: Subject): Refusal {
  const { code, message, span, suggestions } = error;
  const effort = error instanceof TooMuchWork && error.effortMayDo ? (["effort"] as const) : [];
  if (subject.axis) {
    if (!(error instanceof TooMuchWork)) return { message, span, suggestions };
    const ways = effort.length > 0 ? "More effort may do it, or a shorter range." : "Try a shorter range.";
    const simulable = "Only a single value can be simulated.";
    return {
      message: `This is too large to work out across the range. ${ways} ${simulable}`,
      methods: effort,
    };
  }
  if (code !== "LIMIT") return { message, span, suggestions };
  // A simulation would need the best play too.
  if (hasChoices(subject))
    return error instanceof TooMuchWork
      ? { message: "This game is too large to solve, but it can be played.", methods: effort }
      : { message, span };
  const rolled = attempt(() => rollAll(subject.text, subject));
  // What cannot be rolled cannot be simulated, and that is the fault to mend first.
  if (rolled instanceof DiceError) return { message: rolled.message, span: rolled.span };
  return { message, methods: [...effort, "simulation"] };
}
