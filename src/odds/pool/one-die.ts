// What the stages other than keeps do to one die, whatever the dice beside it show.
import { add } from "../../core/exact.js";
import { type Faces, type FaceTest, meets, meetsAny } from "../../rules/faces.js";
import { type Item, numberIn, withNumber } from "../../rules/items.js";
import {
  type Bound,
  boundedItem,
  type Chain,
  checkEnds,
  type Filter,
  type Stage,
} from "../../rules/stages.js";
import type { Budget } from "../distribution/budget.js";
import {
  either,
  isEmpty,
  Mixture,
  mapped,
  massOf,
  NEVER,
  type Share,
  split,
  worthless,
} from "../distribution/distribution.js";
import { geometricSum, geometricSumUpTo } from "../distribution/geometric.js";
import { sum } from "../distribution/sums.js";
import { freshDie, hasOnlyNumbers, numbersIn } from "./die.js";
import { addsDice, type DieStage, type Setting } from "./pool.js";

const TESTS_PER_STEP = 4;

/** An extra die of an explosion, in two parts: where it explodes too, and where it ends the chain. */
export interface Extra {
  readonly again: Share<Item>;
  readonly last: Share<Item>;
}

function meeting(
  die: Share<Item>,
  tests: readonly FaceTest[],
  faces: Faces,
  budget: Budget,
): [Share<Item>, Share<Item>] {
  budget.step(die.weights.size * Math.floor(tests.length / TESTS_PER_STEP));
  return split(die, (value) => meetsAny(value, tests, faces), budget);
}

export function bound(die: Share<Item>, stage: Bound, budget: Budget): Share<Item> {
  return mapped(die, (value) => boundedItem(value, stage), budget);
}

/** The part that stays, and the part that goes. */
export function filter(die: Share<Item>, { test, drop }: Filter, budget: Budget): [Share<Item>, Share<Item>] {
  return split(die, (value) => meets(value, test) !== drop, budget);
}

export function reroll(die: Share<Item>, faces: Faces, chain: Chain, setting: Setting): Share<Item> {
  const { budget, span } = setting;
  checkEnds(chain, faces, span);
  if (chain.rerollUntil.length + chain.rerollOnce.length === 0) return die;
  const [, allowed] = meeting(freshDie(faces, setting), chain.rerollUntil, faces, budget);
  const fresh = { weights: allowed.weights, denominator: massOf(allowed) };
  return [chain.rerollUntil, chain.rerollOnce].reduce((before, tests) => {
    const [again, stays] = meeting(before, tests, faces, budget);
    return new Mixture<Item>(budget).add(stays).add(fresh, massOf(again), again.denominator).total();
  }, die);
}

/** After its rerolls: the part of a die that explodes, and the part that does not. */
export function firstDie(
  die: Share<Item>,
  faces: Faces,
  chain: Chain,
  setting: Setting,
): [Share<Item>, Share<Item>] {
  return meeting(reroll(die, faces, chain, setting), chain.explode, faces, setting.budget);
}

export function extraDie(faces: Faces, chain: Chain, setting: Setting): Extra {
  const { budget } = setting;
  const fresh = reroll(freshDie(faces, setting), faces, chain, setting);
  const [again, last] = meeting(fresh, chain.style === "once" ? [] : chain.explode, faces, budget);
  if (chain.style !== "penetrate") return { again, last };
  const lessOne = (item: Item): Item => withNumber(item, add(numberIn(item), -1));
  return { again: mapped(again, lessOne, budget), last: mapped(last, lessOne, budget) };
}

/**
 * For a chain that leaves one die: rerolls alone, or with compounding. A card keeps its symbols. Where the `next`
 * stage is a `max`, as in `1d8!!max20`, nothing need be cut.
 */
export function settle(
  die: Share<Item>,
  faces: Faces,
  chain: Chain,
  next: Stage | undefined,
  setting: Setting,
): Share<Item> {
  const { budget, slack } = setting;
  const [explodes, stays] = firstDie(die, faces, chain, setting);
  if (isEmpty(explodes)) return stays;
  const { again, last } = extraDie(faces, chain, setting);
  const [goesOn, ends] = [numbersIn(again, budget), numbersIn(last, budget)];
  const isCapped =
    next?.type === "bound" && [...explodes.weights.keys()].every((item) => Number(numberIn(item)) >= 0);
  const extras =
    (isCapped && geometricSumUpTo(goesOn, ends, next.high, budget)) ||
    geometricSum(goesOn, ends, slack, budget);
  if (hasOnlyNumbers(explodes)) return either(stays, sum(explodes, extras, budget), budget);
  const all = new Mixture<Item>(budget).add(stays);
  for (const [card, weight] of explodes.weights) {
    const grown = mapped(extras, (extra) => withNumber(card, add(numberIn(card), extra)), budget);
    all.add(grown, weight, explodes.denominator);
  }
  return all.total();
}

/** For stages that add no dice: the part of a die that is still kept, and the part that went, as the value 0. */
export function afterStages(
  die: Share<Item>,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): [kept: Share<Item>, gone: Share] {
  const { budget } = setting;
  let [kept, gone]: [Share<Item>, Share] = [die, NEVER];
  for (const [index, stage] of stages.entries()) {
    if (isEmpty(kept)) break;
    switch (stage.type) {
      case "bound":
        kept = bound(kept, stage, budget);
        break;
      case "filter": {
        const [stays, goes] = filter(kept, stage, budget);
        [kept, gone] = [stays, either(gone, worthless(goes), budget)];
        break;
      }
      case "chain":
        if (faces) kept = settle(kept, faces, stage, stages[index + 1], setting);
        break;
      default:
        stage satisfies never;
    }
  }
  return [kept, gone];
}

/** What a die, with any extra dice that it brings, adds to the total once the stages are done. */
export function worth(
  die: Share<Item>,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): Share {
  const { budget, slack, score } = setting;
  budget.step(stages.length / TESTS_PER_STEP);
  const at = stages.findIndex(addsDice);
  const chain = stages[at];
  const [kept, gone] = afterStages(die, faces, chain ? stages.slice(0, at) : stages, setting);
  if (!faces || chain?.type !== "chain" || isEmpty(kept))
    return either(gone, score ? mapped(kept, score, budget) : numbersIn(kept, budget), budget);
  const later = (part: Share<Item>): Share => worth(part, faces, stages.slice(at + 1), setting);
  const [explodes, stays] = firstDie(kept, faces, chain, setting);
  const alone = either(gone, later(stays), budget);
  if (isEmpty(explodes)) return alone;
  const { again, last } = extraDie(faces, chain, setting);
  const extras = geometricSum(later(again), later(last), slack, budget);
  return either(alone, sum(later(explodes), extras, budget), budget);
}
