// A rule as the odds see it: no recipes, labels, words or variables, and every name where it is needed.
import { DiceError, type Span } from "../../core/errors.js";
import type { Comparison, Exact, Operator } from "../../core/exact.js";
import type { HandFunctionName, NumberFunctionName, Term } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";

/** Stands for a name. Each is given its value in one place. */
export type Slot = number;

/** What is asked of a pool. For `beats`, of two. */
export type Measure = "sum" | "count" | "symbols" | "size" | "hand" | "beats";

/** Operations on numbers. A word is a number too: its place in a list of all the rule's words. */
export type NumberOperation =
  | { readonly op: "sum" | "product" | "negate" | "not" | "truth" }
  | { readonly op: "chain"; readonly operators: readonly Operator[] }
  | { readonly op: "function"; readonly name: NumberFunctionName }
  | { readonly op: "compare"; readonly comparison: Comparison };

/** Operations that give a pool, or a question about one. Their parts are numbers first, then pools. */
export type PoolOperation =
  /** `rerolled` is whether the term, or a pool round it, rerolls or explodes its dice. */
  | {
      readonly op: "dice" | "join";
      readonly term: Term;
      readonly numbers: number;
      readonly rerolled: boolean;
    }
  | { readonly op: "hand"; readonly name: HandFunctionName }
  /** A `term` has the tests of a count. */
  | {
      readonly op: "question";
      readonly measure: Measure;
      readonly term: Term | undefined;
      readonly numbers: number;
    };

export type Operation =
  | NumberOperation
  | PoolOperation
  | { readonly op: "number"; readonly value: Exact }
  | { readonly op: "fail"; readonly error: DiceError }
  /** A name whose value is known where it is used, or a pool that is known only through questions. */
  | { readonly op: "name" | "pool name"; readonly slot: Slot }
  /** The parts of an `if` are its condition and two branches. `several` makes one list of its parts' values. */
  | { readonly op: "if" | "several" }
  /** A pool of one subtotal, or of as many as the first part says. */
  | { readonly op: "subtotal" | "times" }
  /** A value or a list of values for the slots, then the body. */
  | { readonly op: "let"; readonly slots: readonly Slot[] }
  /** A pool for each slot, then questions. Gives the answer, or a list of them. */
  | { readonly op: "ask"; readonly slots: readonly Slot[] }
  | Repeat;

/**
 * Its parts are the first values of the slots that a round `reads`; a round, which gives a list of values for
 * all the slots; the test; and perhaps a round that gives only the slots that `steer` the test.
 */
export interface Repeat {
  readonly op: "repeat";
  readonly slots: readonly Slot[];
  readonly reads: readonly Slot[];
  readonly steers: readonly Slot[];
}

export type Gives = "number" | "pool" | "symbols";

export interface Expression<Does extends Operation = Operation> {
  readonly does: Does;
  readonly parts: readonly Expression[];
  readonly gives: Gives;
  readonly span: Span;
  readonly id: number;
  /** The id of the first that is written alike. Two such have the same odds, though each rolls its own dice. */
  readonly like: number;
  /** The names from outside that it uses. */
  readonly free: readonly Slot[];
  /** Whether it rolls dice of its own, so that two of it would differ. */
  readonly fresh: boolean;
  /** Whether its value is still open once its free names are known. */
  readonly random: boolean;
  /** Whether it may be refused, as a division may. Such a roll must not be moved past a condition. */
  readonly fallible: boolean;
  readonly depth: number;
}

// The odds recurse a few calls deep for each level.
const DEEPEST = 700;
const NO_SLOTS: readonly Slot[] = [];

/** Makes expressions. Those that roll nothing and are alike are made once, so that equal questions are one. */
export class Expressions {
  readonly budget: Budget;
  readonly #known = new Map<string, Expression>();
  readonly #ownFaults = new Set<Operation>();
  readonly #poolSlots = new Set<Slot>();
  #ids = 0;
  #slots = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  slot(): Slot {
    return this.#slots++;
  }

  holdsPool(slot: Slot): boolean {
    return this.#poolSlots.has(slot);
  }

  /** Marks an operation that can be refused even where its parts are not. */
  fallible<Does extends Operation>(does: Does, is = true): Does {
    if (is) this.#ownFaults.add(does);
    return does;
  }

  /** Whether it can be refused even where its parts are not. */
  isFallible(does: Operation): boolean {
    return does.op === "fail" || this.#ownFaults.has(does);
  }

  make(does: Operation, parts: readonly Expression[], span: Span, gives: Gives = "number"): Expression {
    let fresh = does.op === "dice" || does.op === "repeat";
    let random = does.op === "pool name";
    let fallible = this.isFallible(does);
    let depth = 0;
    const id = this.#ids++;
    let key = `${gives} ${does.op === "fail" ? `fail ${id}` : keyOf(does)}:`;
    for (const part of parts) {
      fresh ||= part.fresh;
      random ||= part.random;
      fallible ||= part.fallible;
      depth = Math.max(depth, part.depth + 1);
      key += ` ${part.like}`;
    }
    if (depth > DEEPEST)
      throw new DiceError("LIMIT", "This rule's names hang on each other too deeply for exact odds.", span);
    if ("slot" in does && gives !== "number") this.#poolSlots.add(does.slot);
    const free = "slot" in does ? [does.slot] : freeIn(does, parts);
    this.budget.addCase(2 + parts.length + free.length / 2 + key.length / 40);
    const known = this.#known.get(key);
    if (known && !fresh) return known;
    random ||= fresh;
    const made = {
      does,
      parts,
      gives,
      span,
      id,
      like: known?.like ?? id,
      free,
      fresh,
      random,
      fallible,
      depth,
    };
    if (!known) this.#known.set(key, made);
    return made;
  }

  with(expression: Expression, parts: readonly Expression[]): Expression {
    return this.make(expression.does, parts, expression.span, expression.gives);
  }
}

function freeIn(does: Operation, parts: readonly Expression[]): readonly Slot[] {
  const using = parts.filter(({ free }) => free.length > 0);
  if (using.length === 0) return NO_SLOTS;
  const free = new Set(using.flatMap((part) => part.free));
  for (const slot of slotsOf(does)) free.delete(slot);
  return [...free];
}

/** The names that an operation gives values to. */
export function slotsOf(does: Operation): readonly Slot[] {
  return "slots" in does ? does.slots : NO_SLOTS;
}

/** A term's numbers are among the expression's parts, so only its modifiers' own fields count. */
function keyOf(does: Operation): string {
  if (does.op === "number") return String(does.value);
  if (!("term" in does)) return Object.values(does).join("|");
  const { term } = does;
  const modifiers =
    term?.modifiers.length &&
    JSON.stringify(term.modifiers, (key, value: unknown) =>
      key === "amount" || key === "target" ? 0 : value,
    );
  const faces =
    term?.type === "dice" && term.sides.type === "faces" && (term.sides.faces.list ?? term.sides.faces.sides);
  return `${"measure" in does ? does.measure : `${does.op} ${does.rerolled}`} ${modifiers} ${JSON.stringify(faces)}`;
}

export function uses({ free }: Expression, slots: readonly Slot[]): boolean {
  return slots.some((slot) => free.includes(slot));
}

/** Whether a part is worked out once each time that its expression is, at most once, or any number of times. */
export function howOften({ does }: Expression, place: number): "once" | "maybe" | "often" {
  if (place === 0) return "once";
  return does.op === "if" ? "maybe" : does.op === "times" || does.op === "repeat" ? "often" : "once";
}
