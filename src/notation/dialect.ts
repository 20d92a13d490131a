import { DiceError, type Span } from "../core/errors.js";
import type { Exact } from "../core/exact.js";
import type { Compare, Dice, Modifier, Node, Term } from "../tree/nodes.js";
import type { SharedRecipes } from "./recipes/written.js";
import type { Scanner } from "./scanner.js";
import type { ModifierName } from "./spellings.js";

/** What a word after dice means. A function may look at what follows the word, or refuse it. */
export type Spelling = ModifierName | ((scanner: Scanner, word: Span) => ModifierName);

/** A modifier with how and where it was written. */
export interface Written {
  readonly modifier: Modifier;
  readonly word: string;
  readonly span: Span;
}

/** What may follow dice. */
export interface Suffixes {
  readonly written: Written[];
  readonly labels: string[] | undefined;
}

/** One choice of a Roll20 menu. */
export interface MenuChoice {
  readonly label: string;
  readonly value: string;
}

/** A variable that the table would ask the player for. */
export interface Prompt {
  /** Its default: a number, or text in the dialect. */
  readonly fallback: Exact | string | undefined;
  readonly menu: readonly MenuChoice[] | undefined;
}

/** All that a dialect may ask of the parser. `start` is the cursor where a part began. */
export interface Reader {
  readonly scanner: Scanner;
  /** Reads one value, up to and past `close`. */
  brackets(start: number, close: string): Node;
  /** As `brackets`, with commas. One item may end in a comma, which makes it a list of one. */
  list(start: number, close: string): { items: Node[]; commas: boolean };
  suffixes(): Suffixes;
  /** Reads a term's suffixes, and has the dialect say what they mean. */
  modified(term: Term): Node;
  /** Makes a use of a variable, which ends at the cursor. */
  variable(name: string, start: number, prompt?: Prompt): Node;
  /** Says that dice pasted for this variable would be read in another way. */
  takesNoDice(node: Node): void;
  /** Says that the real table would not read this as its writer meant it. */
  note(message: string, span: Span): void;
  /** The tree keeps no brackets, but they settle what would be ambiguous. */
  isBracketed(node: Node): boolean;
  /** For a node that a dialect wraps round what was read, as that counts toward the limit on nesting. */
  deepened<Wrapper extends Node>(node: Wrapper): Wrapper;
}

/** A way of reading: spellings, and hooks that turn what the one parser read into the common tree. */
export interface Dialect {
  /** By word. The word "" is a test that touches the dice. */
  readonly modifiers: Readonly<Record<string, Spelling>>;
  /** Whether it has names, words, steps and all else of rules, and not only formulas. */
  readonly hasRules?: boolean;
  /** Those that are in sight, besides a text's own. */
  readonly recipes?: SharedRecipes;
  /** Whether a text is `define` steps and nothing else. */
  readonly onlyRecipes?: boolean;
  /** Whether `>` and `<` in a test mean `>=` and `<=`. */
  readonly inclusive?: boolean;
  /** Whether words after a space are a comment. */
  readonly trailingWords?: boolean;
  /** Whether the real table pastes a variable's text into the formula, with no brackets. */
  readonly pastes?: boolean;
  /** The chat commands that may stand first, where there are more than `/r` and `/roll`. */
  readonly command?: RegExp;
  /** Reads what may stand before the formula, and gives any labels for the whole. */
  opening?(scanner: Scanner): string[] | undefined;
  /** Moves past what parts two results, if that comes next. */
  partsResults?(scanner: Scanner): boolean;
  /** Reads a value in the dialect's own syntax, if one comes next. */
  value?(reader: Reader): Node | undefined;
  /** Reads an operator of its own that binds as `*` does, if one comes next, and gives what it builds. */
  product?(scanner: Scanner): ((left: Node, right: Node, span: Span) => Node) | undefined;
  /** Adjusts dice before their modifiers are read. */
  dice?(dice: Dice, scanner: Scanner): Dice;
  /** Says what braces hold, and reads any modifiers after them. */
  braces?(items: readonly Node[], commas: boolean, span: Span, reader: Reader): Node;
  /** Puts modifiers on a term, by way of `modify`. */
  term(term: Term, written: readonly Written[], reader: Reader): Node;
  /** May refuse a comparison of totals. */
  compare?(compare: Compare, operator: Span, reader: Reader): void;
  /** May change or refuse the whole formula, once it has been read. */
  finish?(tree: Node, comment: Span, reader: Reader): Node;
}

/** As most tables spell them. */
export const KEEP_AND_DROP = { k: "kh", kh: "kh", kl: "kl", d: "dl", dh: "dh", dl: "dl" } as const;
export const BANGS_AND_SORTS = { "!": "!", "!!": "!!", "!p": "!p", s: "sa", sa: "sa", sd: "sd" } as const;

export function unsupported(what: string, span: Span): DiceError {
  return new DiceError("UNSUPPORTED", `Not supported: ${what}.`, span);
}

export function refused(what: string): Spelling {
  return (_scanner, word) => {
    throw unsupported(what, word);
  };
}
