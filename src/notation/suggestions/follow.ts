// Tries each mend of a refused text, and keeps those that lead to a text worth offering.
import { DiceError } from "../../core/errors.js";
import type { Dialect } from "../dialect.js";
import type { Reading } from "../reading.js";
import { type Edit, edited, offeredBy } from "./edits.js";
import { GAMES } from "./games.js";
import { editsAt } from "./habit.js";
import { OTHER_LANGUAGES, OTHER_TOOLS } from "./other-tools.js";
import { PHRASES } from "./phrases.js";
import { rowEdits } from "./rows.js";
import { cannotRoll, changeFrom, idlePartIn, readsAll, rollsInVain, tryReading } from "./worth.js";

// A mended text may have another fault, which is mended in turn. To bound the work, each first mend may lead to
// `MOST_READ` characters of reading, and each reading counts as at least `LEAST_COUNTED`.
const MOST_READ = 50_000;
const LEAST_COUNTED = 1000;
const MOST_FIRST_MENDS = 4;
const MOST_FROM_ONE_MEND = 2;

const HABITS = [...PHRASES, ...OTHER_TOOLS];

export interface Mended {
  /** The mend of the fault that was reported. */
  readonly edit: Edit;
  readonly reading: Reading;
}

export function mendsOf(error: DiceError, typed: string, dialect: Dialect): Mended[] {
  const edits = editsFor(error, typed, dialect);
  const mends = followed(edits, typed, dialect, (reading) => !rollsInVain(reading, typed));
  if (mends.length > 0 || error.code !== "AMBIGUOUS") return mends;
  // `2d6>=13` fails in either reading, which is then the answer.
  return followed(offeredBy(error).slice(0, 1), typed, dialect);
}

function editsFor(error: DiceError, text: string, dialect: Dialect): Edit[] {
  if (!error.span || error.code === "LIMIT") return [];
  const rows = dialect.hasRules ? rowEdits(text, error.span) : [];
  if (rows.length > 0) return [...rows, ...offeredBy(error).map((edit) => ({ ...edit, lastResort: true }))];
  // A word that the text makes a name was not meant as a variable, or to be in quotes.
  const word = text.slice(error.span.start, error.span.end);
  const named = [`let ${word} `, `let ${word}=`, `for ${word} `, `choose ${word} `].some((step) =>
    text.includes(step),
  );
  const isLikely = ({ changes }: Edit): boolean => !named || !["@", '"'].includes(changes[0]?.text ?? "");
  const habits = editsAt(text, error.span, [
    ...HABITS,
    ...(dialect.hasRules ? GAMES : OTHER_LANGUAGES),
  ]).filter(isLikely);
  const offered = offeredBy(error).filter(isLikely);
  if (error.code === "AMBIGUOUS")
    return [...offered, ...habits.map((edit) => ({ ...edit, lastResort: true }))];
  return [...habits, ...offered];
}

/** What each edit leads to, once the faults behind it are mended too. */
export function followed(
  edits: readonly Edit[],
  typed: string,
  dialect: Dialect,
  isWorthy: (reading: Reading) => boolean = () => true,
): Mended[] {
  const mends: Mended[] = [];
  for (const first of edits.slice(0, MOST_FIRST_MENDS)) {
    if (first.lastResort && mends.length > 0) continue;
    const found: Reading[] = [];
    let left = MOST_READ;
    const follow = (before: string, edit: Edit, senses: readonly (string | undefined)[]): void => {
      const text = edited(before, edit);
      if (left <= 0 || text === before || found.length === MOST_FROM_ONE_MEND) return;
      left -= Math.max(text.length, LEAST_COUNTED);
      const reading = tryReading(text, dialect);
      let next: readonly Edit[];
      if (reading instanceof DiceError) next = editsFor(reading, text, dialect);
      else {
        const idle = idlePartIn(reading, changeFrom(typed, text));
        const whole = dialect.hasRules || readsAll(reading);
        if (!idle && whole && !cannotRoll(reading) && isWorthy(reading)) found.push(reading);
        next = idle?.edits ?? [];
      }
      // Where an ambiguous spelling comes again, it is mended in the sense that was taken the first time.
      const alike = next.filter(({ sense }) => sense !== undefined && senses.includes(sense));
      const had = found.length;
      for (const each of alike.length > 0 ? alike.slice(0, 1) : next)
        if (!each.lastResort || found.length === had) follow(text, each, [...senses, each.sense]);
    };
    follow(typed, first, [first.sense]);
    mends.push(...found.map((reading) => ({ edit: first, reading })));
  }
  return mends;
}
