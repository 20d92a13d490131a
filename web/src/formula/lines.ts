// The fields' texts and the variables' values, as they are read.
import { type DialectName, DiceError, type Formula, parse } from "../../../src/index.js";
import { type Axis, readNumber, readRange } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import { keyOf, type Subject } from "../odds/subject.js";

export interface Draft {
  readonly formulas: readonly string[];
  readonly dialect: DialectName;
  /** As typed, by name. */
  readonly variables: ReadonlyMap<string, string>;
}

export interface Line {
  readonly place: number;
  readonly formula: Formula | DiceError;
  /** The variables that it reads, itself or through others. */
  readonly needs: readonly string[];
  /** What is wrong with a range among them. */
  readonly badRange: DiceError | undefined;
  readonly subject: Subject;
  readonly key: string;
}

const isRange = (typed: string): boolean => /\.\.|…/.test(typed);

function needsOf(formula: Formula | DiceError, { dialect, variables }: Draft): string[] {
  const names = new Set(formula instanceof DiceError ? [] : formula.variables);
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

export function linesOf(draft: Draft): Line[] {
  const { formulas, dialect, variables } = draft;
  const typedFor = (name: string): string => variables.get(name)?.trim() ?? "";
  const read = formulas.map((text) => {
    const formula = attempt(() => parse(text, { dialect }));
    return { text, formula, needs: needsOf(formula, draft) };
  });
  const ranged = read.flatMap(({ needs }) => needs).filter((name) => isRange(typedFor(name)));
  const axes = new Map(ranged.map((name) => [name, axisOf(name, typedFor(name), ranged[0] as string)]));
  const [first] = axes.values();
  const axis = first instanceof DiceError ? undefined : first;
  return read.map(({ text, formula, needs }, place) => {
    const values = needs
      .filter(typedFor)
      .map((name) => [name, readNumber(typedFor(name)) ?? typedFor(name)] as const);
    const subject = { text, dialect, variables: Object.fromEntries(values), axis };
    const badRange = needs.map((name) => axes.get(name)).find((each) => each instanceof DiceError);
    return { place, formula, needs, badRange, subject, key: keyOf(subject) };
  });
}
