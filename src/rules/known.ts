// What can be told from a tree before any die is rolled.
import { combine, type Exact, holds, isWhole, negate } from "../core/exact.js";
import type { ByRank, Compare, Modifier, Node, Test } from "../tree/nodes.js";
import { childrenOf, isCount, isLooseDice, unlabelled } from "../tree/traverse.js";
import { type Faces, type FaceTest, meets, numberedFaces, tellingFaces } from "./faces.js";

// Each modifier may look at every face, which must not make parsing slow.
const MOST_KINDS = 8;
const MOST_FACES = 99;

/** The value of plain arithmetic on numbers. */
export function constant(node: Node): Exact | undefined {
  if (node.type === "number") return node.value;
  if (node.type === "label") return constant(node.operand);
  if (node.type === "negate") {
    const value = constant(node.operand);
    return value && negate(value);
  }
  if (node.type !== "arithmetic") return undefined;
  let value = constant(node.first);
  for (const { operator, operand } of node.rest) {
    const next = value === undefined ? undefined : constant(operand);
    if (value === undefined || next === undefined) return undefined;
    value = combine(value, operator, next, node.span);
  }
  return value;
}

export function mayBeFractional(node: Node): boolean {
  if (node.type === "number") return !isWhole(node.value);
  if (node.type === "compare" || isCount(node) || isLooseDice(node)) return false;
  if (node.type === "call" && node.name === "floor") return false;
  const divides =
    node.type === "arithmetic" && node.rest.some(({ operator }) => operator === "/" || operator === "**");
  return divides || node.type === "variable" || childrenOf(node).some(mayBeFractional);
}

/** The faces of each kind of die in dice or a pool, unless some are computed, are words, or are very many. */
export function knownFaces(node: Node): Faces[] | undefined {
  const term = unlabelled(node);
  if (term.type === "pool" && term.items.length <= MOST_KINDS) {
    const kinds = term.items.flatMap(knownFaces);
    return kinds.every((faces) => faces !== undefined) ? kinds : undefined;
  }
  if (term.type !== "dice" || term.sides.type === "runs") return undefined;
  if (term.sides.type === "faces") {
    const { faces } = term.sides;
    return faces.sides > MOST_FACES || faces.words ? undefined : [faces];
  }
  const sides = constant(term.sides);
  return sides ? [numberedFaces(sides, term.span)] : undefined;
}

/** How many of a term's faces meet all of these tests against plain numbers, if that is known. */
export function facesMeeting(term: Node, ...written: Test[]): "none" | "some" | "all" | undefined {
  const tests: FaceTest[] = [];
  for (const test of written) {
    const target = typeof test === "string" ? undefined : constant(test.target);
    if (typeof test === "string" || target === undefined) return undefined;
    tests.push({ comparison: test.comparison, target });
  }
  const kinds = knownFaces(term);
  if (!kinds) return undefined;
  let [met, missed] = [false, false];
  for (const faces of kinds) {
    for (const face of tellingFaces(faces, tests)) {
      if (tests.every((test) => meets(face, test))) met = true;
      else missed = true;
    }
  }
  return met ? (missed ? "some" : "all") : "none";
}

/** As in `10d10 >= 8`: the total cannot go either way, though each face can. */
export function looksLikeCount({ left, comparison, right }: Compare): boolean {
  const dice = unlabelled(left);
  if (dice.type !== "dice" || dice.modifiers.length > 0 || comparison === "!=") return false;
  const count = constant(dice.count);
  if (count === undefined || facesMeeting(dice, { comparison, target: right }) !== "some") return false;
  const [{ lowest, highest }] = knownFaces(dice) as [Faces];
  const reaches = (face: number, wanted: typeof comparison): boolean =>
    holds(combine(count, "*", face), wanted, constant(right) as Exact);
  if (comparison === "=") return reaches(lowest, ">") || reaches(highest, "<");
  return reaches(lowest, comparison) === reaches(highest, comparison);
}

/** The most dice or subtotals that a term starts with, as far as can be told. */
export function mostDice(node: Node): number {
  const term = unlabelled(node);
  if (term.type === "group")
    return term.items.reduce((sum, item) => sum + mostSubtotals(unlabelled(item)), 0);
  if (term.type === "pool") return term.items.reduce((sum, item) => sum + mostDice(item), 0);
  if (term.type !== "dice") return Infinity;
  return Number(
    constant(term.count) ?? mostDice(term.count) * (knownFaces(term.count)?.[0]?.highest ?? Infinity),
  );
}

function mostSubtotals(item: Node): number {
  return item.type === "times" ? Number(constant(item.count) ?? Infinity) : 1;
}

/** NaN if it is computed. */
export function amountOf({ amount }: Pick<ByRank, "amount">): number {
  return Number(constant(amount));
}

/** The most that these keeps and drops leave. */
export function diceLeft(term: Node, modifiers: readonly Modifier[]): number {
  let left = mostDice(term);
  for (const modifier of modifiers) {
    if (modifier.kind !== "keep" && modifier.kind !== "drop") continue;
    const amount = amountOf(modifier);
    if (amount >= 0) left = modifier.kind === "keep" ? Math.min(left, amount) : left - amount;
  }
  return left;
}
