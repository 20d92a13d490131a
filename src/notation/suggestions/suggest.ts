// Turns a refusal into whole texts to try instead. Each has been read before it is offered.
import { DiceError, type Suggestion, suggesting } from "../../core/errors.js";
import { MAX_LENGTH } from "../../core/limits.js";
import type { Dialect } from "../dialect.js";
import type { Reading } from "../reading.js";
import { standard } from "../standard.js";
import { differ, namingDialects, type Opinion, opinionsOn } from "./dialects.js";
import { type Edit, edited, offeredBy } from "./edits.js";
import { editsAt } from "./habit.js";
import { OTHER_LANGUAGES, OTHER_TOOLS } from "./other-tools.js";
import { PHRASES } from "./phrases.js";
import { cannotRoll, readsAll, rollsInVain, tryReading } from "./worth.js";

// One mend may lay bare the next fault. Each first mend is followed for so many characters of reading,
// in which a short text counts as longer, so the work has a bound however the faults multiply.
const MOST_READ = 50_000;
const LEAST_COUNTED = 1000;
const MOST_FIRST_MENDS = 4;
const MOST_FROM_ONE_MEND = 2;

const HABITS = [...PHRASES, ...OTHER_TOOLS];

/** For a text that the parser refused. */
export function advised(error: DiceError, text: string, dialect: Dialect): DiceError {
  if (error.code === "LIMIT") return error;
  if (dialect !== standard) {
    // What a table does in its own way must not be handed to another.
    const elsewhere = (): Opinion[] => (error.code === "SYNTAX" ? opinionsOn(text, dialect) : []);
    return suggesting(error, () => suggestions(text, mendsOf(error, text, dialect), elsewhere()));
  }
  const opinions = opinionsOn(text, dialect);
  const told =
    opinions.length > 0
      ? new DiceError(error.code, error.message + namingDialects(opinions), error.span)
      : error;
  return suggesting(told, () => suggestions(text, mendsOf(error, text, dialect), opinions));
}

/** For a refusal that came only once the variables were known. */
export function advisedLater(
  error: DiceError,
  { text, dialect }: Reading,
  edits = (): readonly Edit[] => offeredBy(error),
): DiceError {
  return suggesting(error, () => suggestions(text, followed(edits(), text, dialect), []));
}

function suggestions(text: string, mended: readonly Reading[], opinions: readonly Opinion[]): Suggestion[] {
  const mends = distinct(mended, (reading) => reading.canonical);
  // A dialect that only agrees with a mend adds nothing, unless another disagrees with it.
  const adds = ({ reading }: Opinion): boolean =>
    differ(opinions) || mends.every(({ canonical }) => canonical !== reading.canonical);
  const dialects = distinct(opinions.filter(adds), ({ reading }) => reading.canonical).map(({ name }) => ({
    text,
    dialect: name,
  }));
  const texts = mends.map((reading) => ({ text: reading.text }));
  // A chat command says that the text was written for another table.
  return text.trimStart().startsWith("/") ? [...dialects, ...texts] : [...texts, ...dialects];
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.filter((item, place) => items.findIndex((each) => keyOf(each) === keyOf(item)) === place);
}

function mendsOf(error: DiceError, text: string, dialect: Dialect): Reading[] {
  const readings = followed(editsFor(error, text, dialect), text, dialect);
  return error.code === "AMBIGUOUS" ? readings : readings.filter((reading) => !rollsInVain(reading));
}

function editsFor(error: DiceError, text: string, dialect: Dialect): Edit[] {
  if (!error.span || error.code === "LIMIT") return [];
  const habits = editsAt(text, error.span, dialect === standard ? HABITS : [...HABITS, ...OTHER_LANGUAGES]);
  return error.code === "AMBIGUOUS" ? [...offeredBy(error), ...habits] : [...habits, ...offeredBy(error)];
}

/** What each edit leads to, once the faults behind it are mended too. */
function followed(edits: readonly Edit[], typed: string, dialect: Dialect): Reading[] {
  return edits.slice(0, MOST_FIRST_MENDS).flatMap((first) => {
    const found: Reading[] = [];
    let left = MOST_READ;
    const follow = (before: string, edit: Edit, senses: readonly (string | undefined)[]): void => {
      const text = edited(before, edit);
      left -= Math.max(text.length, LEAST_COUNTED);
      if (left < 0 || text.length > MAX_LENGTH || text === before || found.length === MOST_FROM_ONE_MEND)
        return;
      const reading = tryReading(text, dialect);
      if (reading instanceof DiceError) {
        const next = editsFor(reading, text, dialect);
        // A writer means the same by the same spelling all through a text.
        const alike = next.filter(({ sense }) => sense !== undefined && senses.includes(sense));
        for (const each of alike.length > 0 ? alike.slice(0, 1) : next)
          follow(text, each, [...senses, each.sense]);
      } else if ((dialect === standard || readsAll(reading)) && !cannotRoll(reading)) found.push(reading);
    };
    follow(typed, first, [first.sense]);
    return found;
  });
}
