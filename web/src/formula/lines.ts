// The fields' texts and the variables' values, as they are read.

import { DiceError, type Formula, parse } from "../../../src/index.js";
import { type Axis, looksLikeAnyDice, readNumber, readRange } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Language } from "../language.js";
import { hasChoices, keyOf, type Subject } from "../odds/subject.js";
import { isUnfinished } from "./unfinished.js";

export interface Draft extends Language {
  readonly formulas: readonly string[];
  /** As typed, by name. */
  readonly variables: ReadonlyMap<string, string>;
}

export interface Line {
  readonly index: number;
  /** None for an AnyDice program, which only the worker reads. */
  readonly formula: Formula | DiceError | undefined;
  /** The variables that it reads, itself or through others. */
  readonly needs: readonly string[];
  /** What is wrong with a range among them. */
  readonly badRange: DiceError | undefined;
  /** Whether it is refused only because it stops too soon. */
  readonly unfinished: boolean;
  /** Whether it has choices, and so is a game. */
  readonly choices: boolean;
  readonly subject: Subject;
  readonly key: string;
}

export const isRange = (typed: string): boolean => /\.\.|…/.test(typed);

function needsOf(formula: Line["formula"], { dialect, variables }: Draft): string[] {
  const names = new Set(formula instanceof DiceError ? [] : formula?.variables);
  for (const name of names) {
    const typed = variables.get(name);
    const inner = typed && attempt(() => parse(typed, { dialect }));
    if (inner && !(inner instanceof DiceError)) for (const each of inner.variables) names.add(each);
  }
  return [...names];
}

function axisOf(name: string, typed: string, first: string): Axis | DiceError {
  if (name !== first)
    return new DiceError(
      "INVALID",
      `Only one variable can be a range. Give @${first} or @${name} one value.`,
    );
  const values = attempt(() => readRange(typed));
  return values instanceof DiceError
    ? new DiceError(values.code, `In @${name}: ${values.message}`)
    : { name, values };
}

let latest: (Draft & { readonly lines: readonly Line[] }) | undefined;

/** The fields, the address and each link ask at every key, so the latest answer is kept. */
export function linesOf(draft: Draft): readonly Line[] {
  const parts = ["formulas", "dialect", "program", "variables"] as const;
  if (!latest || parts.some((part) => latest?.[part] !== draft[part]))
    latest = { ...draft, lines: readAll(draft) };
  return latest.lines;
}

function readAll(draft: Draft): Line[] {
  const { formulas, dialect, program, variables } = draft;
  const typedFor = (name: string): string => variables.get(name)?.trim() ?? "";
  const parsed = formulas.map((text) => {
    const formula = program ? undefined : attempt(() => parse(text, { dialect }));
    return { text, formula, needs: needsOf(formula, draft) };
  });
  const ranged = parsed.flatMap(({ needs }) => needs).filter((name) => isRange(typedFor(name)));
  const axes = new Map(ranged.map((name) => [name, axisOf(name, typedFor(name), ranged[0] as string)]));
  const [first] = axes.values();
  const axis = first instanceof DiceError ? undefined : first;
  return parsed.map(({ text, formula, needs }, index) => {
    const values = needs
      .filter(typedFor)
      .map((name) => [name, readNumber(typedFor(name)) ?? typedFor(name)] as const);
    const subject = { text, dialect, program, variables: Object.fromEntries(values), axis };
    const badRange = needs.map((name) => axes.get(name)).find((each) => each instanceof DiceError);
    const choices = formula !== undefined && !(formula instanceof DiceError) && hasChoices(subject);
    const unfinished =
      formula instanceof DiceError && !looksLikeAnyDice(text) && isUnfinished(text, dialect, formula);
    return { index, formula, needs, badRange, unfinished, choices, subject, key: keyOf(subject) };
  });
}

/** The formulas that would mean something else, or no longer read, in another language. */
export function changedBy(language: Language, draft: Draft): number[] {
  const meaning = (text: string, { dialect, program }: Language): string | undefined => {
    const formula = program ? `program ${text}` : attempt(() => parse(text, { dialect }));
    return formula instanceof DiceError ? undefined : String(formula);
  };
  return linesOf(draft)
    .filter(({ subject: { text, variables } }) =>
      [text, ...Object.values(variables).map(String)].some(
        (each) => each.trim() && meaning(each, draft) !== meaning(each, language),
      ),
    )
    .map(({ index }) => index);
}
