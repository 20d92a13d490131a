// What can be told from a tree before any die is rolled.
import { combine, type Exact, holds, isWhole, negate } from "../core/exact.js";
import {
  type Faces,
  type FaceTest,
  listedFaces,
  meets,
  numberedFaces,
  tellingFaces,
} from "../rules/faces.js";
import { type Compare, childrenOf, type Modifier, type Node, unlabelled } from "../tree/nodes.js";

export type Kind = "sum" | "count" | "check";

// Each modifier may look at every face, which must not make parsing slow.
const MOST_KINDS = 8;
const MOST_FACES = 99;

/** The value of plain arithmetic on numbers. */
export function constant(node: Node): Exact | undefined {
  if (node.type === "number") return node.value;
  if (node.type === "label") return constant(node.operand);
  let value =
    node.type === "negate" || node.type === "arithmetic"
      ? constant("first" in node ? node.first : node.operand)
      : undefined;
  if (value === undefined || node.type !== "arithmetic") return value && negate(value);
  for (const { operator, operand } of node.steps) {
    const next = constant(operand);
    if (next === undefined) return undefined;
    value = combine(value, operator, next, node.span);
  }
  return value;
}

export function hasDice(node: Node): boolean {
  return node.type === "dice" || childrenOf(node).some(hasDice);
}

export function isSum(node: Node): boolean {
  return node.type === "arithmetic" && "+-".includes(node.steps[0]?.operator as string);
}

function isCount(node: Node): boolean {
  return "modifiers" in node && node.modifiers.some(({ name }) => name === "count");
}

/** Dice that a pool can take one by one. */
export function isLooseDice(node: Node): boolean {
  return (node.type === "dice" || node.type === "pool") && !isCount(node);
}

export function mayBeFractional(node: Node): boolean {
  if (node.type === "number") return !isWhole(node.value);
  if (node.type === "compare" || isCount(node) || isLooseDice(node)) return false;
  if (node.type === "call" && node.name === "floor") return false;
  const divides =
    node.type === "arithmetic" && node.steps.some(({ operator }) => operator === "/" || operator === "**");
  return divides || node.type === "variable" || childrenOf(node).some(mayBeFractional);
}

/** Counts with bonuses added are still a count. */
export function kindOf(tree: Node): Kind {
  const node = unlabelled(tree);
  if (node.type === "compare") return "check";
  if (isCount(node)) return "count";
  const terms = isSum(node) ? childrenOf(node) : [];
  return terms.some(counts) && terms.every((term) => counts(term) || !hasDice(term)) ? "count" : "sum";
}

function counts(term: Node): boolean {
  return kindOf(term) === "count";
}

/** The faces of each kind of die in dice or a pool, unless some are computed or there are very many. */
export function knownFaces(node: Node): Faces[] | undefined {
  const term = unlabelled(node);
  if (term.type === "pool" && term.items.length <= MOST_KINDS) {
    const kinds = term.items.flatMap(knownFaces);
    return kinds.every((faces) => faces !== undefined) ? kinds : undefined;
  }
  if (term.type !== "dice") return undefined;
  if (term.sides.type === "faces")
    return term.sides.list.length > MOST_FACES ? undefined : [listedFaces(term.sides.list)];
  const sides = constant(term.sides);
  return sides ? [numberedFaces(sides, term.span)] : undefined;
}

/** How many of a term's faces meet all of these tests, if that is known. */
export function facesMeeting(
  term: Node,
  ...written: Omit<Modifier, "name">[]
): "none" | "some" | "all" | undefined {
  const tests: FaceTest[] = [];
  for (const { comparison, number } of written) {
    const target = number && constant(number);
    if (!comparison || target === undefined) return undefined;
    tests.push({ comparison, target });
  }
  const results = knownFaces(term)?.flatMap((faces) =>
    tellingFaces(faces, tests).map((face) => tests.every((test) => meets(face, test))),
  );
  return results && (!results.includes(true) ? "none" : results.includes(false) ? "some" : "all");
}

/** As in `10d10 >= 8`: the total cannot go either way, though each face can. */
export function looksLikeCount({ left, comparison, right }: Compare): boolean {
  const dice = unlabelled(left);
  if (dice.type !== "dice" || dice.modifiers.length > 0 || comparison === "!=") return false;
  const count = constant(dice.count);
  if (count === undefined || facesMeeting(dice, { comparison, number: right }) !== "some") return false;
  const [{ lowest, highest }] = knownFaces(dice) as [Faces];
  const reaches = (face: number, wanted: typeof comparison): boolean =>
    holds(combine(count, "*", face), wanted, constant(right) as Exact);
  if (comparison === "=") return reaches(lowest, ">") || reaches(highest, "<");
  return reaches(lowest, comparison) === reaches(highest, comparison);
}

/** The most dice or subtotals that a term starts with, as far as can be told. */
export function mostDice(node: Node): number {
  const term = unlabelled(node);
  if (term.type === "group") return term.items.length;
  if (term.type === "pool") return term.items.reduce((sum, item) => sum + mostDice(item), 0);
  if (term.type !== "dice") return Infinity;
  return Number(
    constant(term.count) ?? mostDice(term.count) * (knownFaces(term.count)?.[0]?.highest ?? Infinity),
  );
}

/** NaN if it is computed. */
export function amountOf({ number }: Modifier): number {
  return Number(number && constant(number));
}

/** The most that these keeps and drops leave. */
export function diceLeft(term: Node, modifiers: readonly Modifier[]): number {
  let left = mostDice(term);
  for (const modifier of modifiers) {
    const amount = amountOf(modifier);
    if (amount >= 0 && /^[kd]./.test(modifier.name))
      left = modifier.name[0] === "k" ? Math.min(left, amount) : left - amount;
  }
  return left;
}
