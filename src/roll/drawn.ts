import type { Exact } from "../core/exact.js";
import type { Faces } from "../rules/faces.js";
import type { Mark, RolledDie } from "./result.js";

/** Each is one bit of a die's `marks`, which spares an array for every die rolled. */
export const MARK = { rerolled: 1, exploded: 2, success: 4, failure: 8, critical: 16, fumble: 32 } as const;
export const COMPOUNDED = 64;

/** What keeps, drops and counts act on: a die, or a subtotal in a group. */
export interface Member {
  readonly value: Exact;
  kept: boolean;
  marks: number;
}

/** What the dice of one term have in common. */
export interface Source {
  readonly faces: Faces;
  readonly label: string | undefined;
  /** Rises from left to right in the formula. */
  readonly place: number;
}

export interface DrawnDie extends Member {
  readonly source: Source;
  readonly face: number;
  value: number;
}

/** Dice with no modifier. They share one fate, so one record does for all. */
export interface PlainDice extends Member {
  readonly source: Source;
  readonly shown: readonly number[];
}

export type Drawn = DrawnDie | PlainDice;

export function rolledDice(drawn: readonly Drawn[]): RolledDie[] {
  const dice: RolledDie[] = [];
  for (const each of drawn) {
    const { source, kept, marks } = each;
    for (const face of "shown" in each ? each.shown : [each.face]) {
      const die: { -readonly [Key in keyof RolledDie]: RolledDie[Key] } = {
        sides: source.faces.sides,
        face,
        value: "shown" in each ? face : each.value,
        kept,
        marks: marks ? (Object.keys(MARK) as Mark[]).filter((mark) => marks & MARK[mark]) : [],
      };
      if (source.label) die.label = source.label;
      if (marks & COMPOUNDED) die.compounded = true;
      dice.push(die);
    }
  }
  return dice;
}
