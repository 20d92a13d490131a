// Lists the faces of a die or a deck.
import { type Faces, runsOf } from "../../rules/faces.js";
import { faceOf, type Item, isCard, numberIn } from "../../rules/items.js";
import { itemAt, sizeOfRun } from "../../rules/runs.js";
import type { FaceRun } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";
import { certain, mapped, type Share, Tally } from "../distribution/distribution.js";
import type { Dice, Setting } from "./pool.js";

/** Each face's weight is its number of copies. A range of merged faces takes no work for each face. */
export function listedFaces(
  runs: readonly FaceRun[],
  { merging, budget }: Pick<Setting, "merging" | "budget">,
): Share<Item> {
  const tally = new Tally<Item>();
  const add = (item: Item, copies: number): void =>
    tally.add(merging ? merging.faceFor(item) : item, BigInt(copies));
  for (const run of runs) {
    const { from, length, copies, word } = run;
    if (merging?.starts && typeof from === "number" && length > 1) {
      const end = from + length;
      budget.step(merging.starts.length / 4);
      const firsts = [from, ...merging.starts.filter((start) => start > from && start < end)];
      budget.store(firsts.length, 1);
      for (const [index, first] of firsts.entries())
        add(faceOf(first, word), copies * ((firsts[index + 1] ?? end) - first));
    } else {
      budget.store(length, 1);
      for (let index = 0; index < length; index++) add(itemAt(run, index), copies);
    }
  }
  return tally.over(BigInt(runs.reduce((size, run) => size + sizeOfRun(run), 0)));
}

export function freshDie(faces: Faces, setting: Setting): Share<Item> {
  return listedFaces(runsOf(faces), setting);
}

/** One of some like dice, before their stages. */
export function dieOf(dice: Dice, setting: Setting): Share<Item> {
  if (dice.count === 0) return certain(0);
  if (dice.faces) return freshDie(dice.faces, setting);
  return setting.merging ? mapped(dice.die, setting.merging.faceFor, setting.budget) : dice.die;
}

export function hasOnlyNumbers(die: Share<Item>): die is Share {
  for (const item of die.weights.keys()) if (isCard(item)) return false;
  return true;
}

export function numbersIn(die: Share<Item>, budget: Budget): Share {
  return hasOnlyNumbers(die) ? die : mapped(die, numberIn, budget);
}
