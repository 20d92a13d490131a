// The tree of a program.
import type { Span } from "../../core/errors.js";
import type { Comparison } from "../../core/exact.js";

export type Arithmetic = "+" | "-" | "*" | "/" | "^" | "&" | "|";
export type Infix = Arithmetic | Comparison | "d" | "@";
export type Prefix = "d" | "+" | "-" | "!" | "#";

export interface Variable {
  readonly name: string;
  /** Where its value is kept. One name has one slot in the whole program. */
  readonly slot: number;
  readonly span: Span;
}

/** An operator and its right side. The span runs from the start of the left side. */
export interface Link {
  readonly operator: Infix;
  readonly operand: Expression;
  readonly span: Span;
}

/** `from..to:times`, where only `from` is needed. */
export interface Member {
  readonly from: Expression;
  readonly to: Expression | undefined;
  readonly times: Expression | undefined;
}

export type Expression = { readonly span: Span } & (
  | { readonly type: "number"; readonly value: number }
  | { readonly type: "variable"; readonly variable: Variable }
  | { readonly type: "sequence"; readonly members: readonly Member[] }
  | { readonly type: "prefix"; readonly operator: Prefix; readonly operand: Expression }
  // Applied from left to right. A list, so that a long sum is not a deep tree.
  | { readonly type: "chain"; readonly first: Expression; readonly links: readonly Link[] }
  // A signature is the words, with ? for each argument: `highest ? of ?`.
  | { readonly type: "call"; readonly signature: string; readonly inputs: readonly Expression[] }
);

/** Number, sequence, dice, or anything. */
export type ParameterType = "n" | "s" | "d" | "?";

export interface Definition {
  readonly signature: string;
  readonly parameters: readonly { readonly variable: Variable; readonly type: ParameterType }[];
  readonly body: Block;
}

export interface Branch {
  readonly condition: Expression;
  readonly body: Block;
}

/** Text, and the variables that stand in it as `[X]`. */
export type Name = readonly (string | Variable)[];

export type Statement =
  | { readonly type: "assign"; readonly variable: Variable; readonly value: Expression }
  | { readonly type: "output"; readonly value: Expression; readonly name: Name | undefined }
  | { readonly type: "result"; readonly value: Expression }
  | { readonly type: "if"; readonly branches: readonly Branch[]; readonly otherwise: Block }
  | { readonly type: "loop"; readonly variable: Variable; readonly value: Expression; readonly body: Block }
  | { readonly type: "function"; readonly definition: Definition }
  | {
      readonly type: "set";
      readonly option: string;
      readonly value: Expression | string;
      readonly span: Span;
    };

export type Block = readonly Statement[];

export function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.type) {
    case "number":
    case "variable":
      return [];
    case "sequence":
      return expression.members.flatMap(({ from, to, times }) => [from, to ?? [], times ?? []].flat());
    case "prefix":
      return [expression.operand];
    case "chain":
      return [expression.first, ...expression.links.map(({ operand }) => operand)];
    case "call":
      return expression.inputs;
  }
}
