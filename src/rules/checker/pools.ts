// The types of dice, lists, draws and all else that gives a pool.
import { asWritten } from "../../core/errors.js";
import { testsSymbol } from "../../tree/modifiers.js";
import type { Braces, Dice, Draw, Each, HandFunctionName, Node, Run, Source } from "../../tree/nodes.js";
import { deckOf, numbersInRun, unlabelled } from "../../tree/traverse.js";
import {
  allWords,
  isRolled,
  isWord,
  POOL,
  poolOf,
  SUM,
  type Type,
  UNKNOWN,
  withSingle,
} from "../../tree/types.js";
import { FUNCTIONS } from "../functions/index.js";
import { COUNT_A_SYMBOL, checkFacesMix, misfit, needDice } from "./misfits.js";
import { checkStillInHand, isOne, typeModified } from "./modifiers.js";
import type { Pass } from "./pass.js";

export function typeOfDice(dice: Dice, pass: Pass): Type {
  const { count, sides } = dice;
  pass.throws++;
  if (count.type !== "number") pass.number(count);
  let faces: Type = POOL;
  if (sides.type === "runs")
    faces = joined(
      sides.runs.map((run) => pass.typeOf(run)),
      sides.runs,
      pass,
    );
  else if (sides.type !== "faces") {
    if (sides.type !== "number") pass.number(sides);
  } else if (sides.faces.words) {
    // Words are ordered by their offset in the text. The die's start plus the index keeps that order, and stays
    // inside the die.
    const words = new Map(
      sides.faces.words.map((word, index) => [word, asWritten(dice.span).start + index] as const).reverse(),
    );
    faces = { is: "symbols", words, single: false };
    pass.handleWords([faces], dice);
  }
  return typeModified(dice, withSingle(faces, isOne(count)), pass);
}

export function typeOfRun(run: Run, pass: Pass): Type {
  const { copies, from, to, word, span } = run;
  for (const number of numbersInRun(run))
    pass.unrolledNumber(
      number,
      "The numbers of a list's faces cannot be rolled. Name the roll first, with let.",
    );
  const single = !copies && !to;
  const words = new Map([[word ?? "", asWritten(span).start]]);
  return from ? poolOf(single, word ? words : undefined) : { is: "symbols", words, single };
}

export function typeOfPool(pool: Braces, pass: Pass): Type {
  const types = pool.items.map((item) => {
    const type = pass.typeOf(item);
    needDice(type, item);
    return type;
  });
  const type = joined(types, pool.items, pass);
  checkStillInHand(pool);
  return typeModified(pool, type, pass);
}

export function typeOfGroup(group: Braces, pass: Pass): Type {
  let rolled = false;
  const types = group.items.map((item) => {
    const type = pass.typeOf(item);
    const { type: is } = unlabelled(item);
    rolled ||= is !== "run" && isRolled(type);
    if (is === "run" || is === "each") return type;
    if (is === "times") return POOL;
    const several = "single" in type && !type.single;
    if (several && (type.is === "symbols" || (type.cards && group.modifiers.some(testsSymbol))))
      throw misfit(
        "Between commas, several faces are added up as one, and lose their symbols. Pools join as {p+q}.",
        item,
      );
    if (several || (type.is === "unknown" && !hasSymbols(group))) return poolOf(true);
    // As in an each, a word or one card stays that face.
    return withSingle(type, true);
  });
  const type = typeModified(group, joined(types, group.items, pass), pass);
  return rolled || !("rolled" in type) ? type : { ...type, rolled };
}

/** Whether a list shows that it is one of symbols. If not, an item that is still unknown is taken for a number. */
function hasSymbols({ items, modifiers }: Braces): boolean {
  return modifiers.some(testsSymbol) || items.some((item) => item.type === "run" && item.word !== undefined);
}

/** The faces of several pools as one. */
function joined(types: readonly Type[], nodes: readonly Node[], pass: Pass): Type {
  const [first = UNKNOWN] = types;
  if (types.length === 1) return first;
  checkFacesMix(types, nodes);
  if (types.some(({ is }) => is === "unknown")) return UNKNOWN;
  pass.handleWords(types, nodes[0] as Node);
  const words = allWords(types);
  return first.is === "symbols" ? { is: "symbols", words, single: false } : poolOf(false, words);
}

export function typeOfHand(name: HandFunctionName, items: readonly Node[], pass: Pass): Type {
  const row = FUNCTIONS[name];
  const types = items.map((item) => {
    const type = pass.typeOf(item);
    needDice(type, item);
    if (type.is === "symbols" && !row.takesWords) throw misfit(`${name} takes dice with numbers.`, item);
    return type;
  });
  checkFacesMix(types, items);
  const [first = UNKNOWN] = types;
  if (row.gives === "number") return SUM;
  return row.holds === "faces" || (row.holds === "values" && first.is !== "pool")
    ? withSingle(first, false)
    : POOL;
}

export function typeOfDraw(draw: Draw, pass: Pass): Type {
  pass.throws++;
  pass.number(draw.count);
  const cards = pass.typeOf(draw.pool);
  needDice(cards, draw.pool, "Cards are drawn from a pool, as in draw 2 from {1..10}.");
  const deck = deckOf(draw);
  // A name with one face counts as a word, but after a draw it may have none.
  if (deck && isWord(cards)) pass.hold(deck, withSingle(cards, false));
  return withSingle(cards, isOne(draw.count));
}

export function typeOfEach({ name, source, filter, value }: Each, pass: Pass): Type {
  pass.hold(name, checkSource(source, pass));
  if (filter) pass.number(filter);
  const item = pass.typeOf(value);
  if (item.is === "symbols" && !item.single)
    throw misfit(
      `Each item is one number or word, and dice with symbols have no sum. ${COUNT_A_SYMBOL}`,
      value,
    );
  return withSingle(item, false);
}

/** The type of each of its things. */
export function checkSource({ takes, fewest, most, pool }: Source, pass: Pass): Type {
  for (const size of [fewest, most]) if (size) pass.number(size);
  const type = pass.typeOf(pool);
  needDice(type, pool, "For the numbers up to 5, write {1..5}.");
  if (takes !== "runs") return withSingle(type, takes === "dice");
  if (type.is === "symbols") throw misfit("Only dice with numbers have runs.", pool);
  return POOL;
}
