// The odds of the answers to some questions about the same dice.
import type { Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { howMany } from "../../rules/faces.js";
import {
  asWhole,
  type Distribution,
  keepingOnly,
  Mixture,
  mapped,
  type Share,
} from "../distribution/distribution.js";
import { sumAll } from "../distribution/sums.js";
import { chance } from "../distribution/weights.js";
import { handfulOf } from "../pool/build.js";
import { MOST_SLACK } from "../pool/over-counts.js";
import { type Handful, isDieStage, type Setting, withStages } from "../pool/pool.js";
import { byWalk } from "./by-walk.js";
import { withEachesMapped } from "./map-eaches.js";
import { withMergedFaces } from "./merge-faces.js";
import { type Answer, type Question, totalOf, withPools } from "./question.js";
import { SHORTCUTS } from "./shortcuts.js";

/** `gather` makes one value of the answers, which are in the order of the questions. */
export function answerOdds<Value>(
  questions: readonly Question[],
  gather: (answers: readonly Answer[]) => Value,
  given: Setting,
): Distribution<Value> {
  const { budget } = given;
  const setting = withMergedFaces(questions, given);
  const [first, second] = questions;
  const lone = first && !second && loneTotal(first, setting);
  return asWhole(
    lone ? mapped(lone, (total) => gather([total]), budget) : together(questions, gather, setting),
  );
}

/** The same for one question whose answer is a number. It takes no pass over the totals to gather them. */
export function numberOdds(question: Question, given: Setting): Distribution {
  const setting = withMergedFaces([question], given);
  return asWhole(loneTotal(question, setting) ?? together([question], onlyNumber, setting));
}

function onlyNumber([answer]: readonly Answer[]): Exact {
  return answer as Exact;
}

function together<Value>(
  questions: readonly Question[],
  gather: (answers: readonly Answer[]) => Value,
  setting: Setting,
): Share<Value> {
  const totals = questions.map(totalOf);
  if (totals.every((total) => total !== undefined))
    for (const shortcut of SHORTCUTS) {
      const found = "several" in shortcut && shortcut.several(totals, setting);
      if (found) return mapped(found, gather, setting.budget);
    }
  return byWalk(withEachesMapped(questions, setting), gather, setting);
}

function loneTotal(question: Question, setting: Setting): Share | undefined {
  const total = totalOf(question);
  const handful = total && handfulOf(total.pool, setting);
  return (
    handful &&
    keepingOnly(setting.budget, () => handfulTotal(handful, question, { ...setting, score: total.score }))
  );
}

/** Asks the question of this handful, in place of its own pool. */
function handfulTotal(handful: Handful, question: Question, setting: Setting): Share {
  for (const shortcut of SHORTCUTS) {
    const found = "one" in shortcut && shortcut.one(handful, setting);
    if (found) return found;
  }
  if (handful.is === "mixed" && handful.stages.every(isDieStage)) {
    const parts = handful.parts.map((part) =>
      handfulTotal(withStages(part, handful.stages), question, setting),
    );
    return sumAll(parts, setting.budget);
  }
  return byWalk([withPools(question, () => handful)], onlyNumber, setting);
}

/**
 * One total of dice whose number is itself rolled, or undefined for any other question. The questions must differ
 * only in that number. One that is negative, not whole or too large is refused.
 */
export function oddsOverCounts(
  counts: Distribution,
  questionFor: (count: number) => Question,
  given: Setting,
): Distribution | undefined {
  const { budget, span } = given;
  budget.step(counts.weights.size);
  const weights = new Map([...counts.weights].map(([count, weight]) => [howMany(count, span), weight]));
  const most = [...weights.keys()].reduce((a, b) => Math.max(a, b), 0);
  if (most > MAX_DICE) throw tooManyDice(MAX_DICE, span);
  const question = questionFor(most);
  const total = totalOf(question);
  if (!total) return undefined;
  const setting = { ...withMergedFaces([question], { ...given, edges: undefined }), score: total.score };
  const handful = handfulOf(total.pool, setting);

  function find(): Share {
    for (const shortcut of SHORTCUTS) {
      const found =
        handful && "overCounts" in shortcut && shortcut.overCounts({ ...counts, weights }, handful, setting);
      if (found) return found;
    }
    const cases = new Mixture(budget);
    for (const [count, weight] of weights) {
      budget.addCase();
      // A rare count can spare more of its own tail.
      const spare = given.slack / (weights.size * chance(weight, counts.denominator, budget));
      const slack = Math.max(Math.min(spare, MOST_SLACK), given.slack);
      const odds = budget.briefly(() => numberOdds(questionFor(count), { ...given, slack }));
      cases.add(odds, weight, counts.denominator);
    }
    return cases.total();
  }
  return asWhole(keepingOnly(budget, find));
}
