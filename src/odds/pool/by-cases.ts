// For a handful that has a keep, or dice that all differ: split it into cases up to its last keeps, and total the
// kept dice of each.
import { remembered } from "../../core/remembered.js";
import type { Item } from "../../rules/items.js";
import { certain, Mixture, type Share } from "../distribution/distribution.js";
import { repeated, sum } from "../distribution/sums.js";
import { CaseBuilder, groupsKey, type LikeDice, NO_DICE, type Origin, sizeOf } from "./case.js";
import { casesBefore } from "./cases.js";
import { numbersIn } from "./die.js";
import { keepBest } from "./keep-best.js";
import { worth } from "./one-die.js";
import {
  atLastKeep,
  type DieStage,
  type Handful,
  isEndlessChain,
  isKeep,
  leavesOf,
  perDie,
  type Setting,
} from "./pool.js";
import { surelyKept, type Window, windowOf } from "./window.js";
import { type Worth, windowTotal } from "./window-total.js";

// However rare a case is, most of it is kept.
const MOST_SLACK = 0.01;

export function byCases(whole: Handful, setting: Setting): Share | undefined {
  const { handful, later } = atLastKeep(whole);
  if (handful.stages.length === 0 && (handful.is === "mixed" || leavesOf(handful))) return undefined;
  const { budget } = setting;
  // Keeps in a row are one window on the sorted dice, unless it matters which of two tied dice stays.
  const tiesMatter = handful.is === "mixed" && later.some(({ type }) => type === "chain");
  const firstKeep = tiesMatter
    ? handful.stages.length - 1
    : handful.stages.findLastIndex(({ type }) => type !== "keep") + 1;
  const keeps = handful.stages.slice(firstKeep).filter(isKeep);
  const explodesLater = later.some(isEndlessChain);
  const builder = new CaseBuilder(budget);
  const each = perDie(setting, handful);
  const keptTotal = keptTotals(later, builder, each);
  const before = { ...handful, stages: handful.stages.slice(0, firstKeep) };
  const rolls = casesBefore(before, keeps[0], builder, setting);

  const totals = new Mixture(budget);
  for (const roll of rolls) {
    budget.addCase(roll.groups.length);
    const window = windowOf(keeps, sizeOf(roll), tiesMatter);
    const sure = surelyKept(roll.groups, window, budget);
    // A rare case can spare more of its own tail.
    const slack = explodesLater
      ? Math.min(each.slack / (rolls.length * builder.chanceOf(roll)), MOST_SLACK)
      : 0;
    const contested = keptTotal(
      roll.groups.filter((group) => !sure.includes(group)),
      { ...window, to: window.to - sizeOf({ groups: sure }) },
      slack,
    );
    const total = sure
      .map(({ die, count }) => repeated(worth(die, die.origin.faces, later, each), count, budget, slack))
      .reduce((so, part) => sum(so, part, budget), contested);
    totals.add(total, roll.weight, roll.denominator);
  }
  return totals.total();
}

type KeptTotal = (groups: readonly LikeDice[], window: Window, slack: number) => Share;

/** Many cases differ only in dice that are surely kept, so each contest is worked out once. */
function keptTotals(later: readonly DieStage[], builder: CaseBuilder, setting: Setting): KeptTotal {
  const { budget, score } = setting;
  const worths = remembered((origin: Origin) =>
    remembered((value: Item) => worth(certain(value), origin.faces, later, setting)),
  );
  // Dice that are not rolled on are worth the same, whatever term they came from.
  const worthOf: Worth = { byOrigin: later.some(({ type }) => type === "chain"), of: worths };
  const summed = later.length === 0 && !score;

  const find: KeptTotal = (groups, window, slack) => {
    const [only, other] = groups;
    const roll = { ...NO_DICE, groups };
    if (window.from === window.to)
      return { weights: new Map([[0, builder.discard(roll).weight]]), denominator: 1n };
    const best =
      summed && only && !other && keepBest(numbersIn(only.die, budget), only.count, window, budget);
    return best || windowTotal(groups, window, worthOf, slack, budget);
  };
  const known = new Map<string, Share>();
  return (groups, window, slack) => {
    const key = `${groupsKey(groups)} ${Object.values(window)} ${slack.toExponential(0).slice(1)}`;
    const found = known.get(key) ?? find(groups, window, slack);
    known.set(key, found);
    return found;
  };
}
