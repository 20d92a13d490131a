// The stored rolls. Each entry has a key of its own, so tabs that roll at one moment cannot overwrite each other.

import { formatRoll, type RollData, type StoredRoll } from "../../../src/index.js";
import { checkRoll, isWholeIn } from "../../../src/internal.js";
import { type Subject, valuesOf } from "../odds/subject.js";
import { insist, Store, uniqueId } from "../storage/store.js";

const MOST_ENTRIES = 500;
const LONGEST_LINE = 120;
const LONGEST_VARIABLES = 1000;
// In characters of JSON. Browsers give a site some 2.5 to 5 million.
const LARGEST_ENTRY = 100_000;
const ROOM = 1_000_000;

/** An earlier release stored less of a roll. */
export type KeptRoll = StoredRoll & Partial<RollData>;

export interface Result {
  readonly line: string;
  /** Left out where it would take too much room. */
  readonly roll?: KeptRoll;
}

/** One roll of a rule, with each of its results. */
export interface Entry {
  readonly number: number;
  readonly results: readonly Result[];
  /** The variables' values as they were typed, such as "@ac = 15". An earlier release stored none. */
  readonly variables?: string | undefined;
}

export interface KeptEntry extends Entry {
  readonly key: string;
}

export const historyStore = new Store<Entry>({
  name: "history",
  title: "A saved roll",
  version: 1,
  check({ number, results, variables = "" }) {
    insist(typeof variables === "string");
    insist(isWholeIn(number, 1, Number.MAX_SAFE_INTEGER) && results.length > 0);
    for (const { line, roll } of results) {
      insist(typeof line === "string");
      if (roll !== undefined) checkKept(roll);
    }
  },
});

function checkKept(roll: KeptRoll): void {
  const { check, subtotals = [] } = roll;
  checkRoll(roll);
  insist(
    !check || ([check.left, check.right].every(Number.isFinite) && typeof check.comparison === "string"),
  );
  insist(subtotals.every(({ label = "", total }) => typeof label === "string" && Number.isFinite(total)));
}

/** Oldest first. */
export function storedHistory(): KeptEntry[] {
  const entries = historyStore.keys().flatMap((key) => {
    const entry = historyStore.read(key);
    return entry ? [{ ...entry, key }] : [];
  });
  return inOrder(entries.sort((a, b) => a.number - b.number || a.key.localeCompare(b.key)));
}

/** With rising numbers: two tabs may have taken the same one, and a cleared history counts from 1 again. */
function inOrder(entries: readonly KeptEntry[]): KeptEntry[] {
  let last = 0;
  return entries.map((entry) => {
    last = Math.max(entry.number, last + 1);
    return { ...entry, number: last };
  });
}

/** A rule's steps would fill the line, and its row opens to show them. */
function lineOf(roll: RollData): string {
  return formatRoll(roll, {
    detail: roll.working.type === "steps" ? "brief" : "full",
    maxLength: LONGEST_LINE,
  });
}

/** Stores the results of one roll. Returns them whole, however little was stored. */
export function addToHistory(rolls: readonly RollData[], variables: Subject["variables"]): KeptEntry {
  const earlier = storedHistory();
  const entry = {
    key: `history.${uniqueId()}`,
    number: (earlier.at(-1)?.number ?? 0) + 1,
    results: rolls.map((roll) => ({ line: lineOf(roll), roll })),
    variables: valuesOf(variables).slice(0, LONGEST_VARIABLES) || undefined,
  };
  const kept = JSON.stringify(entry).length > LARGEST_ENTRY ? linesOf(entry) : entry;
  store(kept);
  makeRoom(storedHistory());
  return entry;
}

/** Returns what was there, for `restoreHistory`. */
export function clearHistory(): KeptEntry[] {
  const cleared = storedHistory();
  historyStore.remove(cleared.map(({ key }) => key));
  return cleared;
}

/** Puts cleared rolls back, before any that were made since. */
export function restoreHistory(cleared: readonly KeptEntry[]): void {
  for (const entry of inOrder([...cleared, ...storedHistory()])) store(entry);
  makeRoom(storedHistory());
}

function store({ key, ...entry }: KeptEntry): void {
  historyStore.write(entry, key);
}

function linesOf(entry: KeptEntry): KeptEntry {
  return { ...entry, results: entry.results.map(({ line }) => ({ line })) };
}

/** The oldest entries shrink to their lines, and go only if that is not enough. */
function makeRoom(entries: readonly KeptEntry[]): void {
  const sizeOf = (entry: KeptEntry): number => JSON.stringify(entry).length;
  let size = 0;
  const kept = entries
    .slice(-MOST_ENTRIES)
    .toReversed()
    .filter((entry) => {
      size += sizeOf(linesOf(entry));
      return size <= ROOM;
    });
  historyStore.remove(entries.slice(0, entries.length - kept.length).map(({ key }) => key));
  for (const entry of kept) {
    const brief = linesOf(entry);
    const detail = sizeOf(entry) - sizeOf(brief);
    size += detail;
    if (detail > 0 && size > ROOM) store(brief);
  }
}
