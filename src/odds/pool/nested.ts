// For a fresh die that explodes with `!`, where a later stage explodes each die of its chain again. The first die
// is then like the extra ones, so the series is `last / (1 - again)`, each of which is a series itself.
import { keyOfPolynomial, multiplied, plus, scaled } from "../distribution/algebra.js";
import { constantOf, lowestTerms, type Series } from "../distribution/series.js";
import { worthSeries } from "./die-series.js";
import { extraDie } from "./one-die.js";
import type { DieStage, Leaf, Setting } from "./plan.js";

export function nestedSeries({ faces, stages }: Leaf<DieStage>, setting: Setting): Series | undefined {
  const { budget } = setting;
  const [chain, ...rest] = stages;
  if (!faces || chain?.type !== "chain" || chain.style !== "explode") return undefined;
  const extra = extraDie(faces, chain, setting);
  const [again, last] = [extra.again, extra.last].map((part) => worthSeries(part, faces, rest, setting));
  if (!again || !last || again.top.low < 0) return undefined;
  const ends = plus(again.bottom, again.top, budget, -1n);
  const shapeOf = ({ bottom }: Series): string => keyOfPolynomial(lowestTerms(bottom, budget), budget);
  return shapeOf(again) === shapeOf(last)
    ? {
        top: scaled(last.top, constantOf(again.bottom), budget),
        bottom: scaled(ends, constantOf(last.bottom), budget),
      }
    : { top: multiplied(last.top, again.bottom, budget), bottom: multiplied(ends, last.bottom, budget) };
}
