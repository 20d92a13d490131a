import type { Span } from "../core/errors.js";
import type { Exact, Operator } from "../core/exact.js";
import type {
  Arithmetic,
  Braces,
  Call,
  Dice,
  FaceList,
  FunctionName,
  Literal,
  Modifier,
  Node,
} from "./nodes.js";

export function faceList(list: readonly number[]): FaceList {
  const [lowest, highest] = [
    list.reduce((a, b) => Math.min(a, b), Infinity),
    list.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const faces = { sides: list.length, list, lowest, highest };
  return { type: "faces", faces };
}

export function wordFaces(words: readonly string[]): FaceList {
  const sides = words.length;
  return { type: "faces", faces: { sides, list: undefined, lowest: 1, highest: sides, words } };
}

export const FATE_FACES: FaceList = /* @__PURE__ */ faceList([-1, 0, 1]);

export function literal(value: Exact, span: Span): Literal {
  return { type: "number", value, span };
}

export function arithmetic(first: Node, operator: Operator, operand: Node, span: Span): Arithmetic {
  return { type: "arithmetic", first, rest: [{ operator, operand }], span };
}

export function call(name: FunctionName, items: readonly Node[], span: Span): Call {
  return { type: "call", name, items, span };
}

export function dice(
  count: Node,
  sides: Dice["sides"],
  span: Span,
  modifiers: readonly Modifier[] = [],
): Dice {
  return { type: "dice", count, sides, modifiers, span };
}

export function braces(type: Braces["type"], items: readonly Node[], span: Span): Braces {
  return { type, items, modifiers: [], span };
}

export function labelled(operand: Node, labels: readonly string[] | undefined): Node {
  return labels ? { type: "label", operand, labels, span: operand.span } : operand;
}
