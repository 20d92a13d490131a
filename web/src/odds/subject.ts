import { type Axis, choicesIn, read } from "../../../src/internal.js";
import type { Language } from "../language.js";

/** All that a roll or its odds depend on. */
export interface Subject extends Language {
  readonly text: string;
  /** Only those that the text reads, itself or through others. */
  readonly variables: Readonly<Record<string, number | string>>;
  /** The range that all the formulas are plotted across, whether this one reads it or not. */
  readonly axis: Axis | undefined;
}

export function keyOf({ text, dialect, program, variables, axis }: Subject): string {
  return JSON.stringify([
    text,
    dialect,
    program,
    variables,
    axis?.name,
    axis?.values[0],
    axis?.values.at(-1),
  ]);
}

/** As in "@bonus = 5, @ac = 15". */
export function valuesOf(variables: Subject["variables"]): string {
  return Object.entries(variables)
    .map(([name, value]) => `@${name} = ${value}`)
    .join(", ");
}

/** Of a text that reads. */
export function hasChoices({ text, dialect }: Pick<Subject, "text" | "dialect">): boolean {
  return choicesIn(read(text, dialect).rule).length > 0;
}
