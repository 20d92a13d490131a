import type { Span } from "../core/errors.js";
import type { Compare, Dice, Modifier, ModifierName, Node, Term } from "../tree/nodes.js";
import type { Parser } from "./parser.js";

/** What a word after dice means. A function may look at what follows the word, or refuse it. */
export type Spelling = ModifierName | ((parser: Parser, word: Span) => ModifierName);

/** A modifier with how and where it was written. */
export interface Written extends Modifier {
  readonly word: string;
  readonly span: Span;
}

/** A way of reading: spellings, and hooks that turn what the one parser read into the common tree. */
export interface Dialect {
  /** By word. The word "" is a test that touches the dice. */
  readonly modifiers: Readonly<Record<string, Spelling>>;
  /** Whether `>` and `<` in a test mean `>=` and `<=`. */
  readonly inclusive?: boolean;
  /** Whether words after a space are a comment. */
  readonly trailingWords?: boolean;
  /** Whether a leading `/r` is an error, and not a chat command to skip. */
  readonly noCommand?: boolean;
  /** Reads a value in the dialect's own syntax, if one comes next. */
  value?(parser: Parser): Node | undefined;
  /** Reads an operator of its own that binds as `*` does, if one comes next, and gives what it builds. */
  product?(parser: Parser): ((left: Node, right: Node, span: Span) => Node) | undefined;
  /** Adjusts dice before their modifiers are read. */
  dice?(dice: Dice, parser: Parser): Dice;
  /** Says what braces hold, and reads any modifiers after them. */
  braces?(items: readonly Node[], commas: boolean, span: Span, parser: Parser): Node;
  /** Puts modifiers on a term, by way of `modify`. */
  term(term: Term, written: readonly Written[], parser: Parser): Node;
  /** May refuse a comparison of totals. */
  compare?(compare: Compare, operator: Span, parser: Parser): void;
  /** Has the last word on the whole formula. */
  finish?(tree: Node, comment: Span, parser: Parser): Node;
}

/** As most tables spell them. */
export const KEEP_AND_DROP = { k: "kh", kh: "kh", kl: "kl", d: "dl", dh: "dh", dl: "dl" } as const;
export const BANGS_AND_SORTS = { "!": "!", "!!": "!!", "!p": "!p", s: "sa", sa: "sa", sd: "sd" } as const;

export function unsupported(what: string): Spelling {
  return (parser, word) => {
    throw parser.unsupported(what, word);
  };
}
