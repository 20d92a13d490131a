// What a text means, whatever its dialect. Private: it may change in any release.
import type { Span } from "../core/errors.js";
import type { Comparison, Exact, Operator } from "../core/exact.js";

export type Node =
  | Literal
  | Word
  | Variable
  | NameUse
  | Negation
  | Arithmetic
  | Call
  | RecipeCall
  | Compare
  | Logic
  | Not
  | If
  | Times
  | Block
  | Labelled
  | Run
  | Table
  | Each
  | Draw
  | Term;

/** What takes modifiers. */
export type Term = Dice | Braces;

interface Placed {
  readonly span: Span;
}

export interface Literal extends Placed {
  readonly type: "number";
  readonly value: Exact;
}

export interface Word extends Placed {
  readonly type: "word";
  readonly word: string;
}

export interface Variable extends Placed {
  readonly type: "variable";
  readonly name: string;
  /** What it is where the caller gives no value: a number, or text in the formula's own dialect. */
  readonly fallback: Exact | string | undefined;
}

/** One for each `let`, `for`, `choose` and argument of a recipe. Uses point to it, so two names never clash. */
export interface Name {
  readonly text: string;
}

interface NameUse extends Placed {
  readonly type: "name";
  readonly name: Name;
}

interface Negation extends Placed {
  readonly type: "negate";
  readonly operand: Node;
}

/** Operations of one precedence, left to right. Flat, so that a long sum is not a deep tree. */
export interface Arithmetic extends Placed {
  readonly type: "arithmetic";
  readonly first: Node;
  readonly rest: readonly Operation[];
}

export interface Operation {
  readonly operator: Operator;
  readonly operand: Node;
}

export type NumberFunctionName = "floor" | "ceil" | "round" | "trunc" | "abs" | "min" | "max" | "mod";
export type HandFunctionName = "size" | "unique" | "sets" | "runs" | "alike" | "cancel" | "without" | "beats";
export type FunctionName = NumberFunctionName | HandFunctionName;

export interface Call extends Placed {
  readonly type: "call";
  readonly name: FunctionName;
  readonly items: readonly Node[];
}

export interface RecipeCall extends Placed {
  readonly type: "recipe";
  readonly recipe: Define;
  readonly items: readonly Node[];
}

export interface Compare extends Placed {
  readonly type: "compare";
  readonly left: Node;
  readonly comparison: Comparison;
  readonly right: Node;
}

export interface Logic extends Placed {
  readonly type: "and" | "or";
  readonly items: readonly Node[];
}

interface Not extends Placed {
  readonly type: "not";
  readonly operand: Node;
}

/** A whole chain of `else if`, so that a long table is not a deep tree. */
export interface If extends Placed {
  readonly type: "if";
  readonly branches: readonly Branch[];
  readonly otherwise: Node;
}

export interface Branch {
  readonly condition: Node;
  readonly value: Node;
}

export interface Table extends Placed {
  readonly type: "table";
  readonly subject: Node;
  readonly rows: readonly Row[];
}

export interface Row extends Placed {
  readonly key: RowKey;
  readonly value: Node;
}

/** An open end is undefined, and one number is both ends. */
export type RowKey =
  { readonly from: Exact | undefined; readonly to: Exact | undefined } | { readonly word: string } | "else";

/** Where an each, a `repeat for` or a `choose` finds its things. */
export interface Source {
  readonly takes: "dice" | "sets" | "runs" | "any";
  readonly pool: Node;
  /** `any 3 of P` has only `fewest`, and `any of P` has neither. */
  readonly fewest: Node | undefined;
  readonly most: Node | undefined;
}

/** `NAME in SOURCE if C` */
export interface Taking {
  readonly name: Name;
  readonly source: Source;
  readonly filter: Node | undefined;
}

/** Always the only item of a group, which holds its modifiers. */
export interface Each extends Placed, Taking {
  readonly type: "each";
  readonly value: Node;
}

/** Where `pool` is a name, the cards leave that name. */
export interface Draw extends Placed {
  readonly type: "draw";
  readonly count: Node;
  readonly pool: Node;
}

export interface Times extends Placed {
  readonly type: "times";
  readonly count: Node;
  readonly each: Node;
}

/** Round brackets that hold steps before their value. */
export interface Block extends Placed {
  readonly type: "block";
  readonly steps: readonly Step[];
  readonly value: Node;
}

export interface Labelled extends Placed {
  readonly type: "label";
  readonly operand: Node;
  readonly labels: readonly string[];
}

export interface Dice extends Placed {
  readonly type: "dice";
  readonly count: Node;
  readonly sides: Node | FaceList | RunList;
  readonly modifiers: readonly Modifier[];
}

/** What is printed on a die: 1 to `sides`, unless it has a `list`, `words` or `runs`. */
export interface Faces {
  readonly sides: number;
  readonly list: readonly number[] | undefined;
  readonly lowest: number;
  readonly highest: number;
  /** Where the faces are words, each one. They are then numbered from 1. */
  readonly words?: readonly string[];
  /** Where the faces were written with copies, ranges or both numbers and symbols. None is empty. */
  readonly runs?: readonly FaceRun[];
}

/** A `Run` with its numbers worked out: `length` faces that count up from `from`, all repeated `copies` times. */
export interface FaceRun {
  readonly copies: number;
  /** Undefined for a face with only symbols. */
  readonly from: Exact | undefined;
  readonly length: number;
  readonly word: string | undefined;
}

/**
 * `4 of 2..14 "spades"`: an item of a die's list, or of a group, to which it gives all of its faces. A bare number in a
 * group is an ordinary node.
 */
export interface Run extends Placed {
  readonly type: "run";
  readonly copies: Node | undefined;
  readonly from: Node | undefined;
  readonly to: Node | undefined;
  readonly word: string | undefined;
}

/** A die's list that is more than whole numbers alone or words alone. */
export interface RunList extends Placed {
  readonly type: "runs";
  readonly runs: readonly Run[];
}

export interface FaceList {
  readonly type: "faces";
  readonly faces: Faces;
}

/**
 * A pool takes its items' dice one by one; `hand kh1` is a pool of one item.
 * A group takes each item's subtotal as if it were a die, and all that a `times`, a run or an each gives.
 */
export interface Braces extends Placed {
  readonly type: "pool" | "group";
  readonly items: readonly Node[];
  readonly modifiers: readonly Modifier[];
}

export type End = "highest" | "lowest";
export type Explosion = "explode" | "compound" | "penetrate" | "once";

/** An `End` stands for the die's own highest or lowest face. */
export type Test = { readonly comparison: Comparison; readonly target: Node } | End;

export type Modifier = ByRank | ByTest | Reroll | Explode | Bound | Mark | Sort | Unique;

export interface ByRank {
  readonly kind: "keep" | "drop";
  readonly end: End;
  readonly amount: Node;
}

export interface ByTest {
  readonly kind: "filter";
  readonly drop: boolean;
  readonly test: Test;
}

export interface Reroll {
  readonly kind: "reroll";
  readonly once: boolean;
  readonly test: Test;
}

export interface Explode {
  readonly kind: "explode";
  readonly style: Explosion;
  readonly test: Test;
}

export interface Bound {
  readonly kind: "bound";
  readonly side: "min" | "max";
  readonly amount: Node;
}

export interface Mark {
  readonly kind: "success" | "failure" | "critical" | "fumble";
  readonly test: Test;
}

export interface Sort {
  readonly kind: "sort";
  readonly first: End;
}

/** No two dice show the same face. */
export interface Unique {
  readonly kind: "unique";
}

export type Step = Assignment | Define | Repeat | IfStep | Given | Choose | Aim;

export interface Assignment extends Placed {
  readonly type: "let" | "set";
  readonly name: Name;
  readonly value: Node;
}

export interface Define extends Placed {
  readonly type: "define";
  readonly name: string;
  readonly parameters: readonly Name[];
  readonly body: Node;
}

export interface Repeat extends Placed {
  readonly type: "repeat";
  readonly steps: readonly Step[];
  readonly rounds: Rounds;
}

export type Rounds =
  | { readonly is: "until" | "while"; readonly condition: Node }
  | { readonly is: "times"; readonly count: Node }
  | ({ readonly is: "for" } & Taking);

export interface IfStep extends Placed {
  readonly type: "if step";
  readonly branches: readonly { readonly condition: Node; readonly steps: readonly Step[] }[];
  readonly otherwise: readonly Step[];
}

export interface Given extends Placed {
  readonly type: "given";
  readonly condition: Node;
}

export interface Choose extends Placed, Taking {
  readonly type: "choose";
}

export interface Aim extends Placed {
  readonly type: "aim";
  readonly end: End;
  readonly value: Node;
}

export interface Result extends Placed {
  readonly type: "result";
  readonly name: string | undefined;
  readonly value: Node;
  /** A text with no result of its own has its aim as one: the same node, rolled once and printed once. */
  readonly isAim?: true;
  /** The call that gave it, such as `attack(5)`, if it is one of a recipe's named results. */
  readonly call?: string;
}

/** A whole text. A plain formula is one result. */
export type Rule = readonly (Step | Result)[];
