// What the stages other than keeps do to one die, whatever the dice beside it show.
import { add, type Exact } from "../../core/exact.js";
import { ratio } from "../../core/fraction.js";
import { type Faces, type FaceTest, meets, meetsAny } from "../../rules/faces.js";
import { type Bound, bounded, type Chain, checkEnds, type Filter } from "../../rules/stages.js";
import type { Budget } from "../distribution/budget.js";
import {
  certain,
  type Distribution,
  fairDie,
  isEmpty,
  Mixture,
  mapped,
  massOf,
  reduced,
  split,
  trimmed,
} from "../distribution/distribution.js";
import { sum } from "../distribution/sums.js";
import type { DieStage, Setting } from "./plan.js";

const LONG_TAIL = 20;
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

export function reroll(
  die: Distribution,
  faces: Faces,
  chain: Chain,
  { budget, span }: Setting,
): Distribution {
  checkEnds(chain, faces, span);
  if (chain.rerollUntil.length + chain.rerollOnce.length === 0) return die;
  const [, allowed] = meeting(fairDie(faces, budget), chain.rerollUntil, faces, budget);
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
  const fresh = reroll(fairDie(faces, budget), faces, chain, setting);
  const [again, last] = meeting(fresh, chain.style === "once" ? [] : chain.explode, faces, budget);
  if (chain.style !== "penetrate") return { again, last };
  const lessOne = (value: Exact): Exact => add(value, -1);
  return { again: mapped(again, lessOne, budget), last: mapped(last, lessOne, budget) };
}

/** The sum of a chain of extra dice, less a chance of about `slack` in its longest and highest. */
function chainTotal({ again, last }: Extra, { budget, slack }: Setting): Distribution {
  const chains = new Mixture(budget).add(last);
  const goesOn = ratio(massOf(again), again.denominator);
  // Where a later stage explodes these dice again, their tails would multiply the work.
  const nested = again.weights.size > LONG_TAIL;
  const cut = (part: Distribution): Distribution =>
    nested ? reduced(trimmed(part, slack / LONG_TAIL, budget), budget) : part;
  for (let longer = last, beyond = goesOn; beyond > slack; beyond *= goesOn) {
    longer = cut(sum(longer, again, budget));
    chains.add(longer);
  }
  return cut(chains.total());
}

function exploded(
  explodes: Distribution,
  stays: Distribution,
  extra: () => Extra,
  setting: Setting,
): Distribution {
  if (isEmpty(explodes)) return stays;
  const { budget } = setting;
  return new Mixture(budget)
    .add(stays)
    .add(sum(explodes, chainTotal(extra(), setting), budget))
    .total();
}

/** For a chain that leaves one die: rerolls alone, or with compounding. */
export function settle(die: Distribution, faces: Faces, chain: Chain, setting: Setting): Distribution {
  return exploded(...firstDie(die, faces, chain, setting), () => extraDie(faces, chain, setting), setting);
}

export function addsDice(chain: Chain): boolean {
  return chain.explode.length > 0 && chain.style !== "compound";
}

/** What a die, with any extra dice that it brings, adds to the total once the stages are done. */
export function worth(
  die: Distribution,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): Distribution {
  const { budget, scoring } = setting;
  const left = new Mixture(budget);
  let current = die;
  for (const [place, stage] of stages.entries()) {
    if (stage.type === "bound") current = bound(current, stage, budget);
    else if (stage.type === "filter") {
      const [stays, goes] = filter(current, stage, budget);
      left.add(certain(0), massOf(goes), goes.denominator);
      current = stays;
    } else if (!faces || isEmpty(current)) break;
    else if (!addsDice(stage)) current = settle(current, faces, stage, setting);
    else {
      const later = (part: Distribution): Distribution =>
        isEmpty(part) ? part : worth(part, faces, stages.slice(place + 1), setting);
      const [explodes, stays] = firstDie(current, faces, stage, setting);
      const extra = (): Extra => {
        const { again, last } = extraDie(faces, stage, setting);
        return { again: later(again), last: later(last) };
      };
      budget.step(stages.length / TESTS_PER_STEP);
      return left.add(exploded(later(explodes), later(stays), extra, setting)).total();
    }
  }
  const { success, failure } = scoring;
  const count = (value: Exact): number =>
    Number(success && meets(value, success)) - Number(failure ? meets(value, failure) : 0);
  const scored = success ? mapped(current, count, budget) : current;
  return stages.some(({ type }) => type === "filter") ? left.add(scored).total() : scored;
}
