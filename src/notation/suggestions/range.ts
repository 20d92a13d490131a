// Bounds on a total, from the tree alone. They may be too wide, but are never too narrow.
import type { Comparison } from "../../core/exact.js";
import { diceLeft, knownFaces } from "../../rules/known.js";
import { isChained } from "../../tree/modifiers.js";
import type { Arithmetic, Logic, Modifier, Name, Node, Result, Rule, Step, Term } from "../../tree/nodes.js";
import { allSteps, childrenOf, isCount, namesSetIn, nodesIn, unlabelled } from "../../tree/traverse.js";

type Bounds = readonly [lowest: number, highest: number];

interface Named {
  readonly value: Node;
  readonly bounds: Bounds;
  readonly rolled: boolean;
}

/** What is known of each name that keeps its first roll. */
export type Names = ReadonlyMap<Name, Named>;

const ANY: Bounds = [-Infinity, Infinity];
const NO_NAMES: Names = new Map();

export function namesIn(rule: Rule): Names {
  const steps: (Step | Result)[] = [];
  const visit = (node: Node): void => {
    for (const child of childrenOf(node)) visit(child);
    if (node.type === "block") allSteps(node.steps, steps);
  };
  for (const step of rule) {
    for (const node of nodesIn(step)) visit(node);
    allSteps([step], steps);
  }
  const changed = new Set(namesSetIn(steps));
  const names = new Map<Name, Named>();
  for (const step of steps) {
    if (step.type !== "let" || changed.has(step.name)) continue;
    const value = unlabelled(step.value);
    names.set(step.name, { value, bounds: boundsOf(value, names), rolled: isRolled(value, names) });
  }
  return names;
}

/** Whether dice surely have a part in it. */
export function isRolled(node: Node, names: Names): boolean {
  if (node.type === "name") return names.get(node.name)?.rolled ?? false;
  return node.type === "dice" || childrenOf(node).some((child) => isRolled(child, names));
}

export function isFixed(node: Node, names = NO_NAMES): boolean {
  const [lowest, highest] = boundsOf(node, names);
  if (lowest === highest) return true;
  const computed = ["number", "word", "negate", "arithmetic", "call", "compare", "label"];
  return computed.includes(node.type) && childrenOf(node).every((child) => isFixed(child, names));
}

export function isNeverZero(node: Node, names: Names): boolean {
  const [lowest, highest] = boundsOf(node, names);
  return lowest > 0 || highest < 0;
}

export function boundsOf(node: Node, names = NO_NAMES): Bounds {
  switch (node.type) {
    case "number":
      return [Number(node.value), Number(node.value)];
    case "name":
      return names.get(node.name)?.bounds ?? ANY;
    case "label":
      return boundsOf(node.operand, names);
    case "negate":
      return negated(boundsOf(node.operand, names));
    case "arithmetic":
      return ofArithmetic(node, names);
    case "compare":
      return ofTest(boundsOf(node.left, names), node.comparison, boundsOf(node.right, names));
    case "dice":
    case "pool":
    case "group":
      return ofTerm(withNamedDice(node, names), names);
    case "and":
    case "or":
      return ofLogic(node, names);
    case "times":
      return product(boundsOf(node.count, names), boundsOf(node.each, names));
    case "block":
      return boundsOf(node.value, names);
    default:
      return ANY;
  }
}

/** `p kh1` as `4d6kh1`, where `p` is `4d6`. */
export function withNamedDice(term: Term, names: Names): Term {
  const [item, other] = term.type === "pool" ? term.items : [];
  const dice = item?.type === "name" && !other ? names.get(item.name)?.value : undefined;
  const rerolls = term.modifiers.some(isChained);
  return dice?.type === "dice" && !isCount(dice) && !rerolls
    ? { ...dice, modifiers: [...dice.modifiers, ...term.modifiers] }
    : term;
}

function negated([lowest, highest]: Bounds): Bounds {
  return [-highest, -lowest];
}

function product(left: Bounds, right: Bounds): Bounds {
  // 0 times Infinity is NaN, and must be 0 here.
  const corners = left.flatMap((a) => right.map((b) => a * b || 0));
  return [Math.min(...corners), Math.max(...corners)];
}

function ofArithmetic({ first, rest }: Arithmetic, names: Names): Bounds {
  return rest.reduce(
    (left, { operator, operand }): Bounds => {
      const right = operator === "-" ? negated(boundsOf(operand, names)) : boundsOf(operand, names);
      if (operator === "+" || operator === "-") return [left[0] + right[0], left[1] + right[1]];
      if (operator === "/" && right[0] > 0) return product(left, [1 / right[1], 1 / right[0]]);
      return operator === "*" ? product(left, right) : ANY;
    },
    boundsOf(first, names),
  );
}

function ofTest(left: Bounds, comparison: Comparison, right: Bounds): Bounds {
  const [under, over] = [left[0] < right[1], left[1] > right[0]];
  const equal = left[0] <= right[1] && left[1] >= right[0];
  const answers = [
    under && Number(comparison[0] === "<" || comparison === "!="),
    over && Number(comparison[0] === ">" || comparison === "!="),
    equal && Number(comparison.endsWith("=") && comparison !== "!="),
  ].filter((answer) => answer !== false);
  return [Math.min(...answers), Math.max(...answers)];
}

function ofLogic({ type, items }: Logic, names: Names): Bounds {
  const truths = items.map((item) => ofTest(boundsOf(item, names), "!=", [0, 0]));
  const both = type === "and" ? Math.min : Math.max;
  return truths.reduce((a, b) => [both(a[0], b[0]), both(a[1], b[1])]);
}

/** Of one die or subtotal. */
function ofEach(term: Term, names: Names): Bounds {
  const faces = term.type === "group" ? undefined : knownFaces(term);
  const changed = (node: Node): boolean =>
    ("modifiers" in node && node.modifiers.some(changesValues)) ||
    (node.type !== "dice" && childrenOf(node).some(changed));
  let all: Bounds[] = [ANY];
  if (term.type === "group") all = term.items.map((item) => (isSeveral(item) ? ANY : boundsOf(item, names)));
  else if (faces && !changed(term)) all = faces.map(({ lowest, highest }) => [lowest, highest]);
  return all.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
}

/** In a group, each of these gives any number of subtotals. */
function isSeveral(item: Node): boolean {
  return ["times", "run", "each"].includes(unlabelled(item).type);
}

/** Whether it starts with as many dice or subtotals as are written. */
function isCounted(term: Node): boolean {
  if (term.type === "dice") return term.count.type === "number";
  if (term.type === "group") return !term.items.some(isSeveral);
  const plain = (item: Node): boolean => item.type === "dice" && item.modifiers.length === 0;
  return term.type === "pool" && term.items.every((item) => plain(item) && isCounted(item));
}

function ofTerm(term: Term, names: Names): Bounds {
  const { modifiers } = term;
  if (term.type !== "dice" && modifiers.length === 0)
    return term.items
      .map((item) => boundsOf(item, names))
      .reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
  const known = isCounted(term) && !modifiers.some(({ kind }) => kind === "explode");
  const most = known ? diceLeft(term, modifiers) : Infinity;
  if (most <= 0) return [0, 0];
  const each = ofEach(term, names);
  let fewest = known ? most : 0;
  let counted: Bounds | undefined;
  for (const modifier of modifiers) {
    if ("amount" in modifier && modifier.amount.type !== "number") fewest = 0;
    if (modifier.kind === "failure") return ANY;
    if (modifier.kind !== "filter" && modifier.kind !== "success") continue;
    const { test } = modifier;
    const met = typeof test === "string" ? ANY : ofTest(each, test.comparison, boundsOf(test.target, names));
    if (modifier.kind !== "filter") counted = met;
    else if (met.every((end) => end === Number(modifier.drop))) return [0, 0];
    else fewest = 0;
  }
  // A face may have one symbol many times.
  return counted && term.type !== "group" && !knownFaces(term)
    ? [0, Infinity]
    : product([fewest, most], counted ?? each);
}

/** Whether a die may then be worth what none of its faces shows. */
export function changesValues(modifier: Modifier): boolean {
  if (modifier.kind === "explode") return modifier.style === "compound" || modifier.style === "penetrate";
  return modifier.kind === "bound";
}
