// The type of each kind of value.
import { asWritten } from "../../core/errors.js";
import type { Arithmetic, Compare, Node, Variable } from "../../tree/nodes.js";
import { isSum } from "../../tree/traverse.js";
import {
  anyOf,
  CHECK,
  COUNT,
  FIXED,
  isRolled,
  isWord,
  poolOf,
  SUM,
  type Type,
  UNKNOWN,
  wordsOf,
  wordsOn,
} from "../../tree/types.js";
import { takesPools } from "../functions/index.js";
import { withinVariable } from "../variables.js";
import { COUNT_A_SYMBOL, describe, misfit, needNumber } from "./misfits.js";
import type { Pass } from "./pass.js";
import { checkStepsOfValue } from "./placement.js";
import {
  typeOfDice,
  typeOfDraw,
  typeOfEach,
  typeOfGroup,
  typeOfHand,
  typeOfPool,
  typeOfRun,
} from "./pools.js";
import { checkRows } from "./rows.js";
import { checkLetterCase } from "./symbols.js";

const FIXED_CHECK: Type = { is: "number", kind: "check", rolled: false };

export function typeOfValue(node: Node, pass: Pass): Type {
  switch (node.type) {
    case "number":
      return FIXED;
    case "dice":
      return typeOfDice(node, pass);
    case "arithmetic":
      return typeOfArithmetic(node, pass);
    case "word":
      return { is: "word", words: new Map([[node.word, asWritten(node.span).start]]) };
    case "variable":
      return typeOfVariable(node, pass);
    case "name":
      return pass.held(node.name) as Type;
    case "label":
      return pass.typeOf(node.operand);
    case "negate":
      return areRolled([node.operand], pass) ? SUM : FIXED;
    case "not":
      return areRolled([node.operand], pass) ? CHECK : FIXED_CHECK;
    case "and":
    case "or":
      return areRolled(node.items, pass) ? CHECK : FIXED_CHECK;
    case "compare":
      return typeOfCompare(node, pass);
    case "call":
      if (takesPools(node.name)) return typeOfHand(node.name, node.items, pass);
      return areRolled(node.items, pass) ? SUM : FIXED;
    case "recipe":
      return pass.recipe(
        node.recipe,
        node.items.map((item) => pass.named(item)),
      );
    case "if":
      return typeOfBranches([...node.branches, { value: node.otherwise }], "branch", pass);
    case "table":
      checkRows(node, pass.typeOf(node.subject), pass);
      return typeOfBranches(node.rows, "row", pass);
    case "times":
      areRolled([node.count, node.each], pass);
      return poolOf(node.count.type === "number" && node.count.value === 1);
    case "block":
      checkStepsOfValue(node.steps);
      for (const step of node.steps) pass.step(step);
      return pass.typeOf(node.value);
    case "pool":
      return typeOfPool(node, pass);
    case "group":
      return typeOfGroup(node, pass);
    case "run":
      return typeOfRun(node, pass);
    case "each":
      return typeOfEach(node, pass);
    case "draw":
      return typeOfDraw(node, pass);
  }
}

/** Checks that each is a number, and says whether any is rolled. */
function areRolled(nodes: readonly Node[], pass: Pass): boolean {
  let rolled = false;
  for (const node of nodes) if (isRolled(pass.number(node))) rolled = true;
  return rolled;
}

/** Counts with bonuses added are still a count. */
function typeOfArithmetic(node: Arithmetic, pass: Pass): Type {
  let [counts, rolls, rolled] = [false, false, false];
  for (let index = 0; index <= node.rest.length; index++) {
    const type = pass.number(index === 0 ? node.first : (node.rest[index - 1]?.operand as Node));
    rolled ||= isRolled(type);
    if (type.is === "number" && type.kind === "count") counts = true;
    else rolls ||= isRolled(type);
  }
  return counts && !rolls && isSum(node) ? COUNT : rolled ? SUM : FIXED;
}

function typeOfVariable(variable: Variable, pass: Pass): Type {
  const { diceOf } = pass.context;
  if (!diceOf) return UNKNOWN;
  const dice = diceOf(variable);
  const type = dice ? withinVariable(variable, () => pass.typeOf(dice)) : FIXED;
  if (!("words" in type)) return type;
  pass.handleWords([type], variable);
  // Its words are written in another text, so they take their order from where it is used.
  const words = wordsOf(type).map(
    (word, index, all) => [word, asWritten(variable.span).start + index / all.length] as const,
  );
  return { ...type, words: new Map(words) };
}

function typeOfBranches(
  branches: readonly { readonly condition?: Node; readonly value: Node }[],
  what: "branch" | "row",
  pass: Pass,
): Type {
  const types: Type[] = [];
  // A word mixes with one die with symbols and not with several, so each sort of type is tried against the others.
  const sorts = new Map<string, Type>();
  for (const { condition, value } of branches) {
    if (condition) pass.number(condition);
    const type = pass.typeOf(value);
    types.push(type);
    const sort = type.is + describe(type);
    if (sorts.has(sort)) continue;
    const earlier = [...sorts.values()].find((other) => !anyOf([other, type]));
    if (earlier)
      throw misfit(
        `This ${what} gives ${describe(type)} and an earlier one gives ${describe(earlier)}. They do not mix.`,
        value,
      );
    sorts.set(sort, type);
  }
  pass.handleWords(types, branches[0]?.value as Node);
  return anyOf(types) as Type;
}

function typeOfCompare(compare: Compare, pass: Pass): Type {
  const [left, right] = [pass.typeOf(compare.left), pass.typeOf(compare.right)];
  if (left.is !== "unknown" && right.is !== "unknown") checkComparable(compare, left, right, pass);
  pass.doubt(() => pass.context.review(compare, left));
  const word = compare.right;
  if (word.type === "word" && !wordsOn(left).has(word.word)) {
    pass.handleWords([left], word);
    pass.doubt(() => pass.context.review(word, left), word.word);
  }
  return isRolled(left) || isRolled(right) ? CHECK : FIXED_CHECK;
}

function checkComparable(compare: Compare, left: Type, right: Type, pass: Pass): void {
  if (isWord(left) && isWord(right)) {
    if (compare.comparison !== "=" && compare.comparison !== "!=")
      throw misfit("Words are compared only by == and !=.", compare);
    if (compare.left.type === "word") checkLetterCase(compare.left.word, compare.left, right, pass);
    if (compare.right.type === "word") checkLetterCase(compare.right.word, compare.right, left, pass);
  } else if (left.is === "word" || right.is === "word") {
    const hasSymbols = wordsOn(left.is === "word" ? right : left).size > 0;
    const message = `This compares ${describe(left)} with ${describe(right)}, and the two do not mix.`;
    throw misfit(hasSymbols ? `${message} ${COUNT_A_SYMBOL}` : message, compare);
  } else {
    needNumber(left, compare.left);
    needNumber(right, compare.right);
  }
}
