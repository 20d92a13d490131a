// Recognises a pool that keeps or drops at just one end, and has no other keep before that.
import type { Keep } from "../../rules/stages.js";
import {
  addsDice,
  atLastKeep,
  type Dice,
  type DieStage,
  diceIn,
  type Handful,
  isEndlessChain,
  isKeep,
  leavesOf,
  type Setting,
} from "./pool.js";
import { windowOf } from "./window.js";

const FEW_FACES = 40;
const MANY_FACES = 200;
// Each edge lists the values again, so their work grows with the square of this.
const MOST_VALUES = 200;
const VALUES_PER_STATE = 20;

/** The first `count` dice from one end of the sorted pool, which are the ones kept or the ones dropped. */
export interface Marking {
  readonly highest: boolean;
  readonly kept: boolean;
  readonly count: number;
}

export interface OneEnd {
  /** With their stages before the keep. */
  readonly leaves: readonly Dice<DieStage>[];
  readonly later: readonly DieStage[];
  readonly marking: Marking;
  /** Before any explosion. */
  readonly dice: number;
  /** Whether dice compound, none is added or filtered out, and the kept ones are summed as they are. */
  readonly compounds: boolean;
}

export function oneEndOf(whole: Handful, { score }: Setting): OneEnd | undefined {
  const { handful, later } = atLastKeep(whole);
  if (handful.stages.length === 0) return undefined;
  const firstKeep = handful.stages.findLastIndex(({ type }) => type !== "keep") + 1;
  const leaves = leavesOf({ ...handful, stages: handful.stages.slice(0, firstKeep) });
  if (!leaves || leaves.length === 0) return undefined;
  const dice = diceIn(handful);
  const stages = leaves.flatMap((leaf) => leaf.stages);
  const sizeVaries = stages.some((stage) => stage.type === "filter" || addsDice(stage));
  const rollsOn = later.some(({ type }) => type === "chain");
  const summed = later.length === 0 && !score && leaves.every(({ faces }) => faces);
  const compounds = summed && !sizeVaries && stages.some(isEndlessChain);
  const marking = markingOf(handful.stages.slice(firstKeep).filter(isKeep), dice, {
    sizeVaries,
    rollsOn,
    compounds,
  });
  return marking && { leaves, later, marking, dice, compounds };
}

function markingOf(
  keeps: readonly Keep[],
  size: number,
  { sizeVaries, rollsOn, compounds }: Record<"sizeVaries" | "rollsOn" | "compounds", boolean>,
): Marking | undefined {
  const [keep, other] = keeps;
  if (!keep || (other && (sizeVaries || rollsOn))) return undefined;
  if (sizeVaries) {
    const { drop, highest, amount } = keep;
    return amount === 0 || (drop && rollsOn)
      ? undefined
      : { highest: highest !== drop, kept: !drop, count: amount };
  }
  const { highest, from, to } = windowOf(keeps, size, rollsOn);
  if (from > 0 || to === 0) return undefined;
  const dropped = size - to;
  // Few dropped dice are quicker to mark. But what is rolled on cannot be taken off again, and the highest
  // compounded dice reach far further into the tail than the next.
  return rollsOn || (compounds && !highest) || dropped === 0 || 2 * dropped > to
    ? { highest, kept: true, count: to }
    : { highest: !highest, kept: false, count: dropped };
}

/** Whether by-cases.ts beats edges.ts. Its walk needs no set-up, so it wins while it has few states. The limits are measured. */
export function casesAreQuicker(
  { leaves, later, marking, dice, compounds }: OneEnd,
  setting: Setting,
): boolean {
  const values =
    setting.merging?.starts?.length ??
    leaves.reduce((most, leaf) => Math.max(most, leaf.faces ? leaf.faces.sides : leaf.die.weights.size), 0);
  const faces = dice * values;
  if (values <= MOST_VALUES) {
    if (leaves.some(({ stages }) => stages.some(addsDice))) return marking.kept && faces <= FEW_FACES;
    if (compounds) return marking.kept && marking.count === 1;
    if (later.some(isEndlessChain)) return marking.count === dice;
    if (later.some(({ type }) => type === "chain") && faces > MANY_FACES) return marking.count === dice;
  }
  const walked = marking.kept ? marking.count : dice - marking.count;
  // Where a filter makes the size vary, the dropped dice are marked however few are left.
  if (marking.count > 2 * walked && !leaves.some(({ stages }) => stages.some(addsDice))) return true;
  const states = leaves.reduce((so, { count }) => so * (Math.min(count, walked - 1) + 1), 1);
  return leaves.length === 1 || walked === dice || states <= Math.max(dice, values / VALUES_PER_STATE);
}
