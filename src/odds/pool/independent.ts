// For like dice with no keep: each is worth the same whatever the others show, so the total is a power.
import { certain, type Distribution, isEndless } from "../distribution/distribution.js";
import { repeated } from "../distribution/sums.js";
import { worth } from "./one-die.js";
import { type DieStage, dieOf, type Leaf, perDie, type Setting } from "./plan.js";

export function independentDice(leaf: Leaf, stages: readonly DieStage[], setting: Setting): Distribution {
  const { budget, slack } = setting;
  if (leaf.count === 0) return certain(0);
  const each = worth(dieOf(leaf, setting), leaf.faces, stages, perDie(setting, leaf));
  return repeated(each, leaf.count, budget, isEndless(each) ? slack : 0);
}
