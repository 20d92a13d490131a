// The members of a pool, which keeps, drops and counts act on: dice, cards and subtotals.
import type { Span } from "../core/errors.js";
import { add, type Exact } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { type Item, isCard } from "../rules/items.js";

export interface Member {
  /** For a face with only symbols, how many it has. */
  value: Exact;
  kept: boolean;
  marks: number;
  /** Of a face with only symbols. */
  readonly word: string | undefined;
  /** Of a face that has a number too. */
  readonly symbols: string | undefined;
  readonly label: string | undefined;
}

/** A member that was listed, or read from a pool that is already rolled. */
export class ListedMember implements Member {
  value: Exact;
  kept = true;
  marks = 0;
  readonly word: string | undefined;
  readonly symbols: string | undefined;
  label: string | undefined;
  /** What it was first read from. A subtotal can have several labels inside it. */
  original: Member | undefined = undefined;

  constructor(value: Exact, label?: string, word?: string, symbols?: string) {
    this.value = value;
    this.word = word;
    this.symbols = symbols;
    this.label = label;
  }
}

/** `outer` is the label round the pool that it is read from. */
export function copyOf(member: Member, outer: string | undefined): ListedMember {
  const copy = new ListedMember(member.value, member.label ?? outer, member.word, member.symbols);
  copy.original = member instanceof ListedMember ? member.original : member;
  return copy;
}

export function memberFor(item: Item, memo: Memo, label?: string): ListedMember {
  if (!isCard(item)) return new ListedMember(item, label);
  const { number, word } = item;
  return number === undefined
    ? new ListedMember(memo.symbolsOf(word).size, label, word)
    : new ListedMember(number, label, undefined, word);
}

export function itemOf({ value, word, symbols }: Member): Item {
  if (word !== undefined) return { number: undefined, word };
  return symbols === undefined ? value : { number: value, word: symbols };
}

export function hasSymbols({ word, symbols }: Member): boolean {
  return word !== undefined || symbols !== undefined;
}

export function sumOf(members: readonly Member[], span: Span): Exact {
  let sum: Exact = 0;
  for (const each of members) sum = add(sum, each.value, span);
  return sum;
}
