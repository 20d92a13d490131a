// Text that has one meaning here, but that its writer likely meant in another way.
import type { Span, Suggestion } from "../../core/errors.js";
import { DiceError } from "../../core/errors.js";
import { printable } from "../../core/quote.js";
import type { Variable } from "../../tree/nodes.js";
import { hasDice, nodesIn } from "../../tree/traverse.js";
import { type Formula, type ParseOptions, readingOf } from "../formula.js";
import { readingBehind } from "../formula-readings.js";
import type { Reading } from "../reading.js";
import { standard } from "../standard.js";
import { type Edit, edited } from "../suggestions/edits.js";
import { reads, tryReading } from "../suggestions/worth.js";
import { givenFor, type Variables } from "../variables.js";
import { cardFinders } from "./cards.js";
import { type Finding, findingsOf } from "./finding.js";
import { IDLE } from "./idle.js";
import { findingsInComments } from "./in-comments.js";
import { LISTS } from "./lists.js";
import { OTHER_TOOLS } from "./other-tools.js";
import { rolledTwice } from "./rolled-twice.js";

export interface Note {
  readonly message: string;
  /** The part of the text that it is about. */
  readonly span: Span;
  /** Whole texts to try instead, the likeliest first. */
  readonly suggestions: readonly Suggestion[];
}

export interface NoteOptions extends ParseOptions {
  /** Those that hold dice are taken for dice. */
  readonly variables?: Variables | undefined;
}

const MOST_NOTES = 10;
// Each suggestion costs a reading of the whole text, so in a very long one only the first notes get any.
const MOST_READ = 200_000;

const FINDERS = [rolledTwice, ...IDLE, ...LISTS, ...OTHER_TOOLS];

/** Where a text reads, but likely not as it was meant. A plain formula has none. */
export function notes(formula: string | Formula, options?: NoteOptions): Note[] {
  return notesOn(readingOf(formula, options), options?.variables);
}

export function notesOn(reading: Reading, variables?: Variables): Note[] {
  return findingsOn(reading, variables).map(({ message, span: { start, end }, edits }, index) => ({
    message,
    span: { start, end },
    suggestions:
      index * reading.text.length < MOST_READ
        ? edits.flatMap((edit) => suggestionFrom(edit, reading) ?? [])
        : [],
  }));
}

export function findingsOn(reading: Reading, variables?: Variables): Finding[] {
  const found: Finding[] = [];
  for (const finding of allFindings(reading, variables))
    if (found.push({ ...finding, message: printable(finding.message) }) === MOST_NOTES) break;
  return found.sort((a, b) => a.span.start - b.span.start);
}

function* allFindings(reading: Reading, variables: Variables | undefined): Generator<Finding> {
  for (const [message, span] of reading.notes ?? []) yield { message, span, edits: [] };
  yield* findingsInComments(reading);
  yield* findingsOf(reading, [...FINDERS, ...cardFinders(reading)], (variable) =>
    holdsDice(variable, variables, reading),
  );
}

function holdsDice(variable: Variable, variables: Variables | undefined, { dialect }: Reading): boolean {
  const given = givenFor(variable, variables);
  const reading = typeof given === "string" ? tryReading(given, dialect) : readingBehind(given);
  return !(reading instanceof DiceError) && Boolean(reading?.rule.flatMap(nodesIn).some(hasDice));
}

/**
 * Where the dialect cannot read a mend, it is offered in the standard notation, if the rest of the text means the
 * same there.
 */
function suggestionFrom(
  edit: Edit,
  { text: typed, spoken = "", dialect, canonical, comments }: Reading,
): Suggestion | undefined {
  const text = edited(typed, edit);
  const mended = tryReading(text, dialect);
  // A dialect takes words that it does not know for a comment.
  const said = (all: Reading["comments"]): string => [...(all?.values() ?? [])].join();
  if (!(mended instanceof DiceError) && (dialect.hasRules || said(mended.comments) === said(comments)))
    return { text: text + spoken };
  if (dialect.hasRules || !reads(text, standard)) return undefined;
  const before = tryReading(typed, standard);
  return "canonical" in before && before.canonical === canonical
    ? { text: text + spoken, dialect: "standard" }
    : undefined;
}
