// What the stages other than keeps do to one die, whatever the dice beside it show.
import { add, type Exact } from "../../core/exact.js";
import { type Faces, type FaceTest, meets, meetsAny } from "../../rules/faces.js";
import { type Bound, bounded, type Chain, checkEnds, type Filter } from "../../rules/stages.js";
import type { Budget } from "../distribution/budget.js";
import {
  type Distribution,
  either,
  isEmpty,
  Mixture,
  mapped,
  massOf,
  NEVER,
  split,
  worthless,
} from "../distribution/distribution.js";
import { geometricSum } from "../distribution/geometric.js";
import { sum } from "../distribution/sums.js";
import { type DieStage, freshDie, type Setting } from "./plan.js";

const TESTS_PER_STEP = 4;

/** An extra die of an explosion, in two parts: where it explodes too, and where it ends the chain. */
export interface Extra {
  readonly again: Distribution;
  readonly last: Distribution;
}

function meeting(
  die: Distribution,
  tests: readonly FaceTest[],
  faces: Faces,
  budget: Budget,
): [Distribution, Distribution] {
  budget.step(die.weights.size * Math.floor(tests.length / TESTS_PER_STEP));
  return split(die, (value) => meetsAny(value, tests, faces), budget);
}

export function bound(die: Distribution, stage: Bound, budget: Budget): Distribution {
  return mapped(die, (value) => bounded(value as number, stage), budget);
}

/** The part that stays, and the part that goes. */
export function filter(
  die: Distribution,
  { test, drop }: Filter,
  budget: Budget,
): [Distribution, Distribution] {
  return split(die, (value) => meets(value, test) !== drop, budget);
}

export function reroll(die: Distribution, faces: Faces, chain: Chain, setting: Setting): Distribution {
  const { budget, span } = setting;
  checkEnds(chain, faces, span);
  if (chain.rerollUntil.length + chain.rerollOnce.length === 0) return die;
  const [, allowed] = meeting(freshDie(faces, setting), chain.rerollUntil, faces, budget);
  const fresh = { weights: allowed.weights, denominator: massOf(allowed) };
  return [chain.rerollUntil, chain.rerollOnce].reduce((before, tests) => {
    const [again, stays] = meeting(before, tests, faces, budget);
    return new Mixture(budget).add(stays).add(fresh, massOf(again), again.denominator).total();
  }, die);
}

/** After its rerolls: the part of a die that explodes, and the part that does not. */
export function firstDie(
  die: Distribution,
  faces: Faces,
  chain: Chain,
  setting: Setting,
): [Distribution, Distribution] {
  return meeting(reroll(die, faces, chain, setting), chain.explode, faces, setting.budget);
}

export function extraDie(faces: Faces, chain: Chain, setting: Setting): Extra {
  const { budget } = setting;
  const fresh = reroll(freshDie(faces, setting), faces, chain, setting);
  const [again, last] = meeting(fresh, chain.style === "once" ? [] : chain.explode, faces, budget);
  if (chain.style !== "penetrate") return { again, last };
  const lessOne = (value: Exact): Exact => add(value, -1);
  return { again: mapped(again, lessOne, budget), last: mapped(last, lessOne, budget) };
}

function exploded(
  explodes: Distribution,
  stays: Distribution,
  extra: () => Extra,
  setting: Setting,
): Distribution {
  if (isEmpty(explodes)) return stays;
  const { budget } = setting;
  const { again, last } = extra();
  return either(stays, sum(explodes, geometricSum(again, last, setting.slack, budget), budget), budget);
}

/** For a chain that leaves one die: rerolls alone, or with compounding. */
export function settle(die: Distribution, faces: Faces, chain: Chain, setting: Setting): Distribution {
  return exploded(...firstDie(die, faces, chain, setting), () => extraDie(faces, chain, setting), setting);
}

export function addsDice(stage: DieStage): boolean {
  return stage.type === "chain" && stage.explode.length > 0 && stage.style !== "compound";
}

export function isEndlessChain(stage: DieStage): boolean {
  return stage.type === "chain" && stage.explode.length > 0 && stage.style !== "once";
}

/** For stages that add no dice: the part of a die that is still kept, and the part that went, as the value 0. */
export function afterStages(
  die: Distribution,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): [kept: Distribution, gone: Distribution] {
  const { budget } = setting;
  let [kept, gone] = [die, NEVER];
  for (const stage of stages) {
    if (isEmpty(kept)) break;
    if (stage.type === "bound") kept = bound(kept, stage, budget);
    else if (stage.type === "filter") {
      const [stays, goes] = filter(kept, stage, budget);
      [kept, gone] = [stays, either(gone, worthless(goes), budget)];
    } else if (faces) kept = settle(kept, faces, stage, setting);
  }
  return [kept, gone];
}

/** What a die, with any extra dice that it brings, adds to the total once the stages are done. */
export function worth(
  die: Distribution,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): Distribution {
  const { budget } = setting;
  budget.step(stages.length / TESTS_PER_STEP);
  const at = faces ? stages.findIndex(addsDice) : -1;
  const [kept, gone] = afterStages(die, faces, at < 0 ? stages : stages.slice(0, at), setting);
  let total: Distribution;
  if (!faces || at < 0 || isEmpty(kept)) total = scored(kept, setting);
  else {
    const chain = stages[at] as Chain;
    const later = (part: Distribution): Distribution => worth(part, faces, stages.slice(at + 1), setting);
    const [explodes, stays] = firstDie(kept, faces, chain, setting);
    const extra = (): Extra => {
      const { again, last } = extraDie(faces, chain, setting);
      return { again: later(again), last: later(last) };
    };
    total = exploded(later(explodes), later(stays), extra, setting);
  }
  return either(gone, total, budget);
}

function scored(die: Distribution, { scoring: { success, failure }, budget }: Setting): Distribution {
  if (!success) return die;
  return mapped(
    die,
    (value) => Number(meets(value, success)) - Number(!!failure && meets(value, failure)),
    budget,
  );
}
