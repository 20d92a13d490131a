// Turns a refusal into whole texts to try instead. Each has been read before it is offered.
import { DiceError, type Suggestion, suggesting } from "../../core/errors.js";
import type { Dialect } from "../dialect.js";
import type { Reading } from "../reading.js";
import { standard } from "../standard.js";
import { withTrueAdvice } from "./advice.js";
import { differ, isFromAnotherTable, namingDialects, type Opinion, opinionsOn } from "./dialects.js";
import { type Edit, offeredBy } from "./edits.js";
import { followed, type Mended, mendsOf } from "./follow.js";
import { meaningOf, tryReading } from "./worth.js";

/** For a text that the parser refused. */
export function advised(error: DiceError, text: string, dialect: Dialect): DiceError {
  if (error.code === "LIMIT") return error;
  // Other dialects are offered for a standard text or a syntax error, but not for a construct that its own dialect
  // refuses.
  const opinions = once(() =>
    !dialect.onlyRecipes && (dialect.hasRules || error.code === "SYNTAX") ? opinionsOn(text, dialect) : [],
  );
  const mends = once(() => mendsOf(error, text, dialect));
  const others = dialect.hasRules && opinions().length > 0 ? namingDialects(opinions()) : "";
  const message = withTrueAdvice(error, text, dialect, mends) + others;
  const told = message === error.message ? error : new DiceError(error.code, message, error.span);
  return suggesting(told, () =>
    dialect.hasRules && isFromAnotherTable(text)
      ? asAtItsTable(text, mends(), opinions())
      : suggestions(text, mends(), opinions()),
  );
}

/** For a refusal that came only once the variables were known. */
export function advisedLater(
  error: DiceError,
  { text, spoken = "", dialect }: Reading,
  edits = (): readonly Edit[] => offeredBy(error),
): DiceError {
  return suggesting(error, () =>
    suggestions(text, followed(edits(), text, dialect), []).map((each) => ({ text: each.text + spoken })),
  );
}

function once<Value>(make: () => Value[]): () => Value[] {
  let made: Value[] | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

function suggestions(text: string, mended: readonly Mended[], opinions: readonly Opinion[]): Suggestion[] {
  const readings = mended.map(({ reading }) => reading);
  const mends = distinct(readings, ({ canonical }) => canonical);
  // A dialect that only agrees with a mend adds nothing, unless another disagrees with it.
  const adds = ({ reading }: Opinion): boolean =>
    differ(opinions) || mends.every((mend) => meaningOf(mend) !== meaningOf(reading));
  const dialects = distinct(opinions.filter(adds), ({ reading }) => meaningOf(reading));
  return [
    ...mends.map((mend) => ({ text: mend.text })),
    ...dialects.map(({ name }) => ({ text, dialect: name })),
  ];
}

/** The table that it was written for goes first, and a standard text is offered only if it has that meaning. */
function asAtItsTable(text: string, mended: readonly Mended[], opinions: readonly Opinion[]): Suggestion[] {
  const [likeliest] = opinions;
  if (!likeliest) return suggestions(text, mended, []).flatMap(inRoll20IfOther);
  const agreeing = mended.filter(({ reading }) => meaningOf(reading) === meaningOf(likeliest.reading));
  const all = suggestions(text, agreeing, opinions);
  return [...all.filter(({ dialect }) => dialect), ...all.filter(({ dialect }) => !dialect)];
}

/** With its other faults mended, `/r 3d6>4.` still has Roll20's `>`. */
function inRoll20IfOther({ text }: Suggestion): Suggestion[] {
  const [other] = opinionsOn(`/r ${text}`, standard);
  const reading = tryReading(text, standard);
  const differs = other && !(reading instanceof DiceError) && meaningOf(other.reading) !== meaningOf(reading);
  return [differs ? { text, dialect: other.name } : { text }];
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const keys = items.map(keyOf);
  return items.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}
