// A choice as a player is asked it. It is plain data, so it survives JSON.
import { combine, type Exact, fromDecimal } from "../core/exact.js";
import { faceOf, highestFirst, type Item, isCard } from "./items.js";

/** What a name or an option holds. A number or a word is one face. */
export interface Held {
  /** As a person reads it: `hold`, `6, 6, 2` or `none`. */
  readonly text: string;
  /** Highest first. A number is exact: "7" or "7/2". */
  readonly faces: readonly { readonly number?: string; readonly word?: string }[];
}

export interface Choice {
  /** The name that the picked option is given. */
  readonly name: string;
  readonly options: readonly Held[];
  /** Which `choose` of the text this is, from 0. */
  readonly step: number;
  /** The names that matter: those that this choice or a later step may read before they are set again. */
  readonly names: readonly (Held & { readonly name: string })[];
  /**
   * For each `repeat N times` and `repeat for` round the choice, outermost first: the rounds to come after this one,
   * and for `for` their things, before any filter.
   */
  readonly loops: readonly { readonly left: number; readonly things?: readonly Held[] }[];
}

export function heldOf(value: Exact | string | readonly Item[]): Held {
  const items =
    typeof value === "string" ? [faceOf(undefined, value)] : isPool(value) ? highestFirst(value) : [value];
  return {
    text: items.length === 0 ? "none" : items.map((item) => textOf(item, items.length > 1)).join(", "),
    faces: facesHeld(items),
  };
}

export function facesHeld(items: readonly Item[]): Held["faces"] {
  return items.map((item) => {
    if (!isCard(item)) return { number: String(item) };
    const { number, word } = item;
    return number === undefined ? { word } : { number: String(number), word };
  });
}

export function itemsHeld({ faces }: Held): Item[] {
  return faces.map(({ number, word }) => faceOf(number === undefined ? undefined : exactOf(number), word));
}

function isPool(value: Exact | readonly Item[]): value is readonly Item[] {
  return Array.isArray(value);
}

/** Among other faces, one with several symbols needs quotes to show where it ends. */
function textOf(item: Item, amongOthers: boolean): string {
  if (!isCard(item)) return String(item);
  const word = amongOthers && item.word.includes(",") ? `"${item.word}"` : item.word || "blank";
  return item.number === undefined ? word : `${item.number} ${word}`;
}

function exactOf(text: string): Exact {
  const whole = Number(text);
  if (Number.isSafeInteger(whole) && String(whole) === text) return whole;
  const [numerator = "", denominator = "1"] = text.split("/");
  return combine(fromDecimal(numerator), "/", fromDecimal(denominator));
}
