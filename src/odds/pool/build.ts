// Makes pools. Each call that rolls makes new dice, and one whose parts are all known gives a known pool.
import { DiceError } from "../../core/errors.js";
import { add, floor } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { grouped } from "../../core/quote.js";
import { differentFaces, meets, runsOf } from "../../rules/faces.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { hasNumber, highestFirst, type Item, isCard, numberIn, orderItems } from "../../rules/items.js";
import { boundedItem, type Setup, type Stage, survivors } from "../../rules/stages.js";
import { thingsOf } from "../../rules/things.js";
import type { FaceRun, HandFunctionName } from "../../tree/nodes.js";
import { certain, isCut, mapped, type Share } from "../distribution/distribution.js";
import { dieOf } from "./die.js";
import {
  addsDice,
  type Dice,
  type Drawn,
  diceIn,
  type Each,
  type Handful,
  isReading,
  type Known,
  type Pool,
  type ReadingStage,
  type Setting,
  withStages,
} from "./pool.js";

export function knownPool(items: readonly Item[]): Known {
  return { is: "known", items: highestFirst(items) };
}

/** `rerolledLater` is whether a pool round these dice rerolls or explodes them. */
export function dicePool({ count, faces, rules }: Setup, rerolledLater: boolean, setting: Setting): Pool {
  const { stages } = rules;
  const allDiffer = rules.unique && count > 1;
  if (allDiffer && !rerolledLater && stages.every(isReading)) {
    checkSize(count, setting);
    const runs = runsOf(faces);
    const available = differentFaces(faces);
    // Dice that differ are cards. Where all faces are as likely, the deck has each face once.
    const isFair = runs.every(({ copies }) => copies * available === faces.sides);
    const deck = isFair
      ? { deck: runs.map((run) => ({ ...run, copies: 1 })) }
      : { deck: runs, takesCopies: true as const };
    return read({ is: "drawn", ...deck, earlier: [], available, count }, stages);
  }
  return staged({ is: "dice", faces, allDiffer, count, stages: [] }, stages, setting);
}

/** `count` independent subtotals, which are never rerolled. Undefined is an item that an each skipped. */
export function subtotalsPool(die: Share<Item | undefined>, count: number, setting: Setting): Pool {
  checkSize(count, setting);
  const [first] = die.weights.keys();
  if (count > 0 && (die.weights.size > 1 || isCut(die))) return subtotals(die, count, setting);
  setting.budget.step(count / 8);
  return { is: "known", items: first === undefined ? [] : Array<Item>(count).fill(first) };
}

function subtotals(die: Share<Item | undefined>, count: number, { budget }: Setting): Dice {
  if (hasNoSkips(die)) return { is: "dice", faces: undefined, die, count, stages: [] };
  // A skipped item stands as a number below all the others, which a filter then drops.
  let lowest: Item = 0;
  for (const item of die.weights.keys())
    if (item !== undefined && orderItems(item, lowest) < 0) lowest = item;
  const target = add(floor(numberIn(lowest)), -1);
  const stages = [{ type: "filter", drop: true, test: { comparison: "=", target } }] as const;
  return { is: "dice", faces: undefined, die: mapped(die, (item) => item ?? target, budget), count, stages };
}

function hasNoSkips(die: Share<Item | undefined>): die is Share<Item> {
  return !die.weights.has(undefined);
}

/** `areOwn` is whether the parts are rolled here, and stand nowhere else. */
export function joinedPool(
  parts: readonly Pool[],
  stages: readonly Stage[],
  areOwn: boolean,
  setting: Setting,
): Pool {
  const { budget } = setting;
  budget.step(parts.length);
  const onlyReads = stages.every(isReading);
  if (onlyReads && parts.every((part) => part.is === "known")) {
    const size = parts.reduce((sum, { items }) => sum + items.length, 0);
    checkSize(size, setting);
    budget.step(size * (2 + stages.length));
    const items = highestFirst(parts.flatMap((part) => part.items));
    return { is: "known", items: stages.reduce(afterStage, items) };
  }
  const areDice = areOwn && parts.every(({ is }) => is === "dice" || is === "mixed");
  if (onlyReads && !areDice) return { is: "joined", parts, stages };
  const handful = handfulOf({ is: "joined", parts, stages: [] }, setting);
  if (!handful) throw new TypeError("Only dice that are rolled in a pool can be rolled on by it.");
  return staged(handful, stages, setting);
}

export function functionPool(name: HandFunctionName, parts: readonly Pool[], { budget }: Setting): Pool {
  const row = FUNCTIONS[name];
  if (row.gives !== "pool") throw new TypeError(`${name} gives no pool.`);
  if (!parts.every((part) => part.is === "known")) return { is: "function", name, parts };
  const [first = [], second = []] = parts.map(({ items }) => items);
  budget.step(4 * (first.length + second.length));
  return knownPool(row.apply(first, second));
}

/** From known cards, or from what a draw left. Undefined for any other pool, whose hand must be asked for first. */
export function drawnPool(from: Pool, count: number, { budget, span }: Setting): Drawn | undefined {
  const all = from.is === "known" ? wholeDeck(from) : from;
  if (all.is !== "drawn" || all.takesCopies || all.count !== all.available) return undefined;
  budget.step(all.earlier.length + (from.is === "known" ? all.count : 1));
  if (count <= all.count) return { ...all, count };
  const message = `This can draw ${grouped(count)} from a pool that has only ${grouped(all.count)}.`;
  throw new DiceError("INVALID", message, span);
}

/** What a draw left, which is a draw of all the rest. */
export function leftPool(drawn: Pool): Drawn {
  if (drawn.is !== "drawn") throw new TypeError("Only a draw leaves cards.");
  const available = drawn.available - drawn.count;
  return { ...drawn, earlier: [...drawn.earlier, drawn], available, count: available };
}

/** Known items, as a draw of them all. */
export function wholeDeck({ items }: Known): Drawn {
  const deck = [...thingsOf("dice", items)].map(({ items: [item = 0], copies }): FaceRun => {
    const from = hasNumber(item) ? numberIn(item) : undefined;
    return { copies, from, length: 1, word: isCard(item) ? item.word : undefined };
  });
  return { is: "drawn", deck, earlier: [], available: items.length, count: items.length };
}

/** `give` is called only on things that can come up. */
export function eachPool(from: Pool, takes: Each["takes"], give: Each["give"]): Pool {
  const each: Each = { is: "each", from, takes, give };
  return from.is === "known" ? knownPool(givenFor(each, from.items)) : each;
}

/** What an each makes of some known items. */
export function givenFor({ takes, give }: Each, items: readonly Item[]): Item[] {
  return [...thingsOf(takes, items)].flatMap((thing) => {
    const item = give(thing.items);
    return item === undefined ? [] : Array<Item>(thing.copies).fill(item);
  });
}

/** Both lists are highest first. */
export function afterStage(items: readonly Item[], stage: ReadingStage): readonly Item[] {
  switch (stage.type) {
    case "bound":
      return highestFirst(items.map((item) => boundedItem(item, stage)));
    case "filter":
      return items.filter((item) => meets(item, stage.test) !== stage.drop);
    case "keep": {
      const count = survivors(stage, items.length);
      return stage.highest ? items.slice(0, count) : items.slice(items.length - count);
    }
  }
}

/** The same dice as one handful, if they can be: with no function or draw, and no roll that is read twice. */
export function handfulOf(whole: Pool, setting: Setting): Handful | undefined {
  const { budget } = setting;
  const seen = new Set<Pool>();
  function convert(pool: Pool): Handful | undefined {
    budget.step();
    if (pool.is === "known") {
      budget.addCase(pool.items.length);
      const things = [...thingsOf("dice", pool.items)];
      return together(things.map(({ items, copies }) => subtotals(certain(items[0]), copies, setting)));
    }
    if (seen.has(pool) || pool.is === "function" || pool.is === "drawn") return undefined;
    seen.add(pool);
    if (pool.is === "each") {
      const dice = pool.takes === "dice" ? convert(pool.from) : undefined;
      return dice && withFacesGiven(dice, pool, setting);
    }
    if (pool.is !== "joined") return pool;
    const parts = pool.parts.map(convert);
    return parts.every((part) => part !== undefined) ? withStages(together(parts), pool.stages) : undefined;
  }
  const handful = convert(whole);
  if (handful) checkSize(diceIn(handful), setting);
  return handful;
}

/** An each over dice that have no stage is just other dice. */
function withFacesGiven(handful: Handful, each: Each, setting: Setting): Handful | undefined {
  if (handful.stages.length > 0) return undefined;
  if (handful.is === "mixed") {
    const parts = handful.parts.map((part) => withFacesGiven(part, each, setting));
    return parts.every((part) => part !== undefined) ? together(parts) : undefined;
  }
  if (handful.count === 0) return handful;
  if (handful.faces && handful.allDiffer) return undefined;
  const die = mapped(dieOf(handful, setting), (item) => each.give([item]), setting.budget);
  return subtotals(die, handful.count, setting);
}

function together(parts: readonly Handful[]): Handful {
  const [first, second] = parts;
  if (second) return { is: "mixed", parts, stages: [] };
  return first ?? { is: "dice", faces: undefined, die: certain(0), count: 0, stages: [] };
}

/** The stages after the last reroll or explosion only read the dice, which a walk can do as it goes. */
function staged(handful: Handful, stages: readonly Stage[], setting: Setting): Pool {
  checkSize(diceIn(handful), setting);
  let rolling = stages.findLastIndex((stage) => !isReading(stage)) + 1;
  // A walk is quicker where the dice come to it in order, so a bound goes with the roll where that is simple.
  if (stages.slice(0, rolling).every((stage) => stage.type !== "keep" && !addsDice(stage)))
    while (stages[rolling]?.type === "bound") rolling++;
  return read(withStages(handful, stages.slice(0, rolling)), stages.slice(rolling).filter(isReading));
}

function read(pool: Pool, stages: readonly ReadingStage[]): Pool {
  return stages.length === 0 ? pool : { is: "joined", parts: [pool], stages };
}

function checkSize(count: number, { span }: Setting): void {
  if (count > MAX_DICE) throw tooManyDice(MAX_DICE, span);
}
