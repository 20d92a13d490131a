// Bounds on a total, from the tree alone. They may be too wide, but are never too narrow.
import type { Comparison } from "../../core/exact.js";
import { diceLeft, facesMeeting, knownFaces } from "../../rules/known.js";
import type { Arithmetic, Node, Term } from "../../tree/nodes.js";
import { childrenOf } from "../../tree/traverse.js";

type Range = readonly [lowest: number, highest: number];

const ANY: Range = [-Infinity, Infinity];

export function isFixed(node: Node): boolean {
  const [lowest, highest] = rangeOf(node);
  if (lowest === highest) return true;
  const open =
    node.type === "dice" || node.type === "variable" || node.type === "name" || node.type === "recipe";
  return !open && childrenOf(node).every(isFixed);
}

export function rangeOf(node: Node): Range {
  switch (node.type) {
    case "number":
      return [Number(node.value), Number(node.value)];
    case "label":
      return rangeOf(node.operand);
    case "negate":
      return negated(rangeOf(node.operand));
    case "arithmetic":
      return ofArithmetic(node);
    case "compare":
      return ofTest(rangeOf(node.left), node.comparison, rangeOf(node.right));
    case "dice":
    case "pool":
    case "group":
      return ofTerm(node);
    default:
      return ANY;
  }
}

function negated([lowest, highest]: Range): Range {
  return [-highest, -lowest];
}

function product(left: Range, right: Range): Range {
  // Nothing times no limit is nothing.
  const corners = left.flatMap((a) => right.map((b) => a * b || 0));
  return [Math.min(...corners), Math.max(...corners)];
}

function ofArithmetic({ first, rest }: Arithmetic): Range {
  return rest.reduce((left, { operator, operand }): Range => {
    const right = operator === "-" ? negated(rangeOf(operand)) : rangeOf(operand);
    if (operator === "+" || operator === "-") return [left[0] + right[0], left[1] + right[1]];
    if (operator === "/" && right[0] > 0) return product(left, [1 / right[1], 1 / right[0]]);
    return operator === "*" ? product(left, right) : ANY;
  }, rangeOf(first));
}

function ofTest(left: Range, comparison: Comparison, right: Range): Range {
  const [under, over] = [left[0] < right[1], left[1] > right[0]];
  const equal = left[0] <= right[1] && left[1] >= right[0];
  const answers = [
    under && Number(comparison[0] === "<" || comparison === "!="),
    over && Number(comparison[0] === ">" || comparison === "!="),
    equal && Number(comparison.endsWith("=") && comparison !== "!="),
  ].filter((answer) => answer !== false);
  return [Math.min(...answers), Math.max(...answers)];
}

function ofTerm(term: Term): Range {
  const { modifiers } = term;
  const grows = modifiers.some(({ kind }) => kind === "explode");
  const most = grows ? Infinity : diceLeft(term, modifiers);
  if (most <= 0) return [0, 0];
  const faces = knownFaces(term);
  const changesFaces = modifiers.some(
    (each) =>
      each.kind === "bound" ||
      (each.kind === "explode" && (each.style === "compound" || each.style === "penetrate")),
  );
  if (!faces || changesFaces) return ANY;
  let fewest = term.type === "dice" && term.count.type === "number" && !grows ? most : 0;
  let each: Range = [
    Math.min(...faces.map(({ lowest }) => lowest)),
    Math.max(...faces.map(({ highest }) => highest)),
  ];
  for (const modifier of modifiers) {
    if ("amount" in modifier && modifier.amount.type !== "number") fewest = 0;
    if (modifier.kind === "failure") return ANY;
    if (modifier.kind !== "filter" && modifier.kind !== "success") continue;
    const met = facesMeeting(term, modifier.test);
    if (modifier.kind !== "filter") each = [Number(met === "all"), Number(met !== "none")];
    else if (met === (modifier.drop ? "all" : "none")) return [0, 0];
    else fewest = 0;
  }
  return product([fewest, most], each);
}
