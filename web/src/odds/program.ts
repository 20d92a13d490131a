// The odds of an AnyDice program's outputs. The interpreter is loaded only here, when a program is first run.
import { DiceError } from "../../../src/index.js";
import { exactSeries, excerpt, TooMuchWork } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Findings, Refusal } from "./findings.js";

export async function programOdds(text: string, effort: number): Promise<Findings | Refusal> {
  const { anydice } = await import("../../../src/anydice/index.js");
  const found = attempt(() => anydice(text, { effort }));
  if (found instanceof DiceError) {
    const { message, span } = found;
    return found instanceof TooMuchWork && found.effortMayDo
      ? { message, methods: ["effort"] }
      : { message, span };
  }
  const empty = found.outputs.flatMap(({ name, odds }) => (odds ? [] : `"${excerpt(name)}"`));
  return {
    results: found.outputs.flatMap(({ name, odds }) =>
      odds
        ? { heading: { name, label: name, kind: "sum", words: undefined }, series: exactSeries(name, odds) }
        : [],
    ),
    warnings: [
      ...found.warnings,
      ...(empty.length > 0 ? [`Empty, with no outcome to chart: ${empty.join(", ")}.`] : []),
    ],
  };
}
