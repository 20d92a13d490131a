// What a pool holds: numbers, and faces with symbols.
import { type Exact, order } from "../core/exact.js";

/** A face with symbols, and perhaps a number. */
export interface Card {
  readonly number: Exact | undefined;
  readonly word: string;
}

export type Item = Exact | Card;

export function isCard(item: Item): item is Card {
  return typeof item !== "number" && "word" in item;
}

/** `2 ""` is just the number 2. */
export function faceOf(number: Exact | undefined, word: string | undefined): Item {
  return number === undefined || word ? { number, word: word ?? "" } : number;
}

/** 0 for a face with only symbols. */
export function numberIn(item: Item): Exact {
  return isCard(item) ? (item.number ?? 0) : item;
}

/** Blank for a bare number. */
export function wordIn(item: Item): string {
  return isCard(item) ? item.word : "";
}

export function hasNumber(item: Item): boolean {
  return !isCard(item) || item.number !== undefined;
}

/** The same symbols with another number. */
export function withNumber(item: Item, number: Exact): Item {
  return isCard(item) ? { number, word: item.word } : number;
}

/** Lowest first: by number, and then by the code points of the symbols. Only equal faces tie. */
export function orderItems(a: Item, b: Item): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return order(numberIn(a), numberIn(b)) || orderWords(wordIn(a), wordIn(b));
}

/** `<` compares UTF-16 units, which would put an emoji before some letters. */
function orderWords(a: string, b: string): number {
  if (a === b) return 0;
  let index = 0;
  while (a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function highestFirst(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => orderItems(b, a));
}

/** Equal for equal faces. No word holds a quotation mark, so keys can be joined. */
export function keyOfItem(item: Item): string {
  return isCard(item) ? `${item.number ?? ""}"${item.word}"` : String(item);
}

/** Whether two items belong to one matching set: by number where there is one, and else by whole face. */
export function areAlike(a: Item, b: Item): boolean {
  return hasNumber(a) ? order(numberIn(a), numberIn(b)) === 0 : wordIn(a) === wordIn(b);
}

const COMMA = /[,，]/;

/** Commas part the symbols on a face: `"hit, surge"`. A blank has none. */
export function symbolsIn(word: string): string[] {
  return word
    .split(COMMA)
    .map((symbol) => symbol.trim())
    .filter(Boolean);
}

/** How often a symbol is on a face. The symbol `""` is once on a blank, and on a bare number. */
export function timesShown(item: Item, symbol: string): number {
  const word = wordIn(item);
  if (!COMMA.test(word)) return Number(word.trim() === symbol);
  const symbols = symbolsIn(word);
  return symbol === "" ? Number(symbols.length === 0) : symbols.filter((each) => each === symbol).length;
}
