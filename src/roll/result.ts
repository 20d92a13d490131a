import type { Held } from "../rules/choice.js";
import type { Kind } from "../tree/types.js";

export type Mark = "rerolled" | "exploded" | "success" | "failure" | "critical" | "fumble";

/** A die that was drawn, and what became of it. */
export interface RolledDie {
  readonly sides: number;
  /** As printed on the die. For a word, the number of its side, from 1. */
  readonly face: number;
  /** After bounds, compounding and penetration. For a word, its number of symbols. */
  readonly value: number;
  readonly kept: boolean;
  readonly marks: readonly Mark[];
  readonly label?: string;
  /** On an extra die of `!!`, which is not kept because its value was added into the die that exploded. */
  readonly compounded?: true;
  /** On a die whose faces are not 1 to its sides, such as a Fate die. */
  readonly listed?: true;
  /** What a die with words shows. */
  readonly word?: string;
  /** The symbols of a face that has a number too, such as a card's suit. */
  readonly symbols?: string;
  /** On what was drawn from a pool and not rolled. Its `sides` are the cards that there were to draw. */
  readonly card?: true;
  /** On a rerolled die, the index in `dice` of the die that replaced it. */
  readonly replacedBy?: number;
  /** On a die that a sort moved, its index in the order drawn. */
  readonly turn?: number;
}

export type PartType =
  | ("number" | "word" | "variable" | "name")
  | ("dice" | "pool" | "group" | "times")
  | ("sum" | "negation" | "product" | "power" | "function")
  | ("comparison" | "and" | "or" | "not" | "if")
  | ("steps" | "recipe" | "let" | "set" | "repeat" | "round");

/** One part of a roll's working. */
export interface Part {
  readonly type: PartType;
  /** In standard notation. */
  readonly text: string;
  readonly value: number;
  /** False for a subtotal that a group dropped, and for all within it. */
  readonly kept: boolean;
  readonly label?: string;
  /** Indexes into the roll's `dice`. Each die is in exactly one part. */
  readonly dice: readonly number[];
  readonly parts: readonly Part[];
  /** On a part that is no term of its parent, but was needed to roll it: a computed count, a condition or a step. */
  readonly aside?: true;
  /** What joins it to the part before it, in a product, a power or a comparison. */
  readonly operator?: string;
  /** Of a function, or of what a step names. */
  readonly name?: string;
  readonly word?: string;
  /** On a subtotal that a group counted. */
  readonly marks?: readonly Mark[];
  /** The values that are left, where they are not simply the part's own dice. */
  readonly pool?: readonly number[];
  /** The same faces in full, where any has symbols. */
  readonly faces?: Held["faces"];
  /** On an item of a list, such as `4 of 1..13`, which gives its group all of its faces. */
  readonly listed?: true;
  /** On an item of an each that is one card. */
  readonly symbols?: string;
  /** The key of the row that a table took. */
  readonly row?: string;
  /** What an each or a `repeat for` had taken for this item, test or round. */
  readonly thing?: Held;
  /** Which step it is, where its type does not say: choose, given, aim, if, while, times or for. */
  readonly step?: string;
  /** Of a choice: the index of the option that was taken, and how many there were. */
  readonly picked?: number;
  readonly options?: number;
  /** Of a `given`: how often the rule was rolled for it to hold. */
  readonly tries?: number;
}

/** The two sides of the comparison that decided a check. */
export interface Check {
  readonly left: number;
  readonly comparison: string;
  readonly right: number;
}

export interface Subtotal {
  readonly label?: string;
  readonly total: number;
}

/** A roll's JSON, from this release or an earlier one. */
export interface StoredRoll {
  /** How the whole text was read, in standard notation. */
  readonly formula: string;
  readonly kind: Kind;
  /** For a word, its number from 1 among the result's words. */
  readonly total: number;
  readonly name?: string;
  /** The call that gave it, such as `attack(5)`, where a recipe gives several results. */
  readonly call?: string;
  readonly word?: string;
  /** How many of each symbol came up, where the result is several dice with symbols. */
  readonly tally?: Readonly<Record<string, number>>;
  readonly comment?: string;
  /** In the order drawn, unless the formula sorts them. */
  readonly dice: readonly RolledDie[];
  readonly working?: Part;
}

/** A roll as plain data, as `JSON.stringify` writes it. */
export interface RollData extends StoredRoll {
  /** Its value is the total. */
  readonly working: Part;
  readonly check?: Check | undefined;
  /** By label, in order of first use. They add up to the total. */
  readonly subtotals: readonly Subtotal[];
}

export interface Roll extends RollData {
  toString(): string;
  toJSON(): RollData;
}
