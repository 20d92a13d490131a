// For like dice with no keep: each is worth the same whatever the others show, so the total is a power.
import { certain, isCut, type Share } from "../distribution/distribution.js";
import { repeated } from "../distribution/sums.js";
import { dieOf } from "./die.js";
import { worth } from "./one-die.js";
import { type Handful, leavesOf, perDie, type Setting } from "./pool.js";

export function independentDice(handful: Handful, setting: Setting): Share | undefined {
  const leaves = handful.is === "dice" ? leavesOf(handful) : undefined;
  const dice = leaves?.[0];
  if (!dice) return leaves && certain(0);
  const each = worth(dieOf(dice, setting), dice.faces, dice.stages, perDie(setting, dice));
  return repeated(each, dice.count, setting.budget, isCut(each) ? setting.slack : 0);
}
