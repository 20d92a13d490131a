import type { Span } from "../core/errors.js";
import type { Comparison, Exact, FunctionName, Operator } from "../core/exact.js";
import type { Setup } from "../rules/stages.js";

/** What a formula means, whatever its dialect. Private: it may change in any release. */
export type Node = Literal | Variable | Negation | Arithmetic | Call | Compare | Labelled | Term;

/** What takes modifiers. */
export type Term = Dice | Braces;

interface Placed {
  readonly span: Span;
}

export interface Literal extends Placed {
  readonly type: "number";
  readonly value: Exact;
}

export interface Variable extends Placed {
  readonly type: "variable";
  readonly name: string;
  readonly fallback: Exact | undefined;
}

export interface Negation extends Placed {
  readonly type: "negate";
  readonly operand: Node;
}

/** Steps of one precedence, left to right. Flat, so that a long sum is not a deep tree. */
export interface Arithmetic extends Placed {
  readonly type: "arithmetic";
  readonly first: Node;
  readonly steps: readonly Step[];
}

export interface Step {
  readonly operator: Operator;
  readonly operand: Node;
}

export interface Call extends Placed {
  readonly type: "call";
  readonly name: FunctionName;
  readonly items: readonly Node[];
}

export interface Compare extends Placed {
  readonly type: "compare";
  readonly left: Node;
  readonly comparison: Comparison;
  readonly right: Node;
}

export interface Labelled extends Placed {
  readonly type: "label";
  readonly operand: Node;
  readonly labels: readonly string[];
}

export interface Dice extends Placed {
  readonly type: "dice";
  readonly count: Node;
  readonly sides: Node | FaceList;
  readonly modifiers: readonly Modifier[];
  /** Remembered after the first roll, if none of the term's numbers can change. */
  setup: Setup | undefined;
}

export interface FaceList {
  readonly type: "faces";
  readonly list: readonly number[];
}

/**
 * A pool takes its items' dice one by one, so each is dice or a pool, perhaps labelled, with no count.
 * A group takes each item's subtotal as if it were a die.
 */
export interface Braces extends Placed {
  readonly type: "pool" | "group";
  readonly items: readonly Node[];
  readonly modifiers: readonly Modifier[];
}

export type Explosion = "!" | "!!" | "!p" | "!o";

/** Named as the standard notation prints them; `k` and `d` keep and drop by a test. */
export type ModifierName =
  | `${"k" | "d"}${"h" | "l" | ""}`
  | ("ro" | "rr" | Explosion)
  | ("min" | "max" | "count" | "f" | "crit" | "fumble" | "sa" | "sd");

export interface Modifier {
  readonly name: ModifierName;
  /** Makes `number` a test. A test that is left out stands for the die's highest or lowest face. */
  readonly comparison: Comparison | undefined;
  readonly number: Node | undefined;
}

export const FATE_FACES: FaceList = { type: "faces", list: [-1, 0, 1] };

export function literal(value: Exact, span: Span): Literal {
  return { type: "number", value, span };
}

export function arithmetic(first: Node, operator: Operator, operand: Node, span: Span): Arithmetic {
  return { type: "arithmetic", first, steps: [{ operator, operand }], span };
}

export function call(name: FunctionName, items: readonly Node[], span: Span): Call {
  return { type: "call", name, items, span };
}

export function dice(
  count: Node,
  sides: Node | FaceList,
  span: Span,
  modifiers: readonly Modifier[] = [],
): Dice {
  return { type: "dice", count, sides, modifiers, span, setup: undefined };
}

export function braces(type: Braces["type"], items: readonly Node[], span: Span): Braces {
  return { type, items, modifiers: [], span };
}

export function labelled(operand: Node, labels: readonly string[] | undefined): Node {
  return labels ? { type: "label", operand, labels, span: operand.span } : operand;
}

export function unlabelled(node: Node): Node {
  return node.type === "label" ? unlabelled(node.operand) : node;
}

export function isLanding({ name }: Modifier): boolean {
  return name[0] === "r" || name[0] === "!";
}

/** What a modifier tests for when its test is left out. */
export function defaultFace(name: ModifierName): "highest" | "lowest" {
  return name[0] === "!" || name === "crit" ? "highest" : "lowest";
}

/** The nodes directly inside one. */
export function childrenOf(node: Node): readonly Node[] {
  if (node.type === "arithmetic") return [node.first, ...node.steps.map((step) => step.operand)];
  if (node.type === "compare") return [node.left, node.right];
  if ("operand" in node) return [node.operand];
  return [...("modifiers" in node ? numbersOf(node) : []), ...("items" in node ? node.items : [])];
}

/** The numbers that a term works out before it rolls, in that order. */
export function numbersOf(term: Term): Node[] {
  const numbers: Node[] = term.type === "dice" ? [term.count] : [];
  if (term.type === "dice" && term.sides.type !== "faces") numbers.push(term.sides);
  for (const { number } of term.modifiers) if (number) numbers.push(number);
  return numbers;
}
