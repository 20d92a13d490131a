// Best play as tables that a person can follow: one for each `choose` of a rule.
import { shortTotal } from "../../core/figures.js";
import type { Choice, Held } from "../../rules/choice.js";

/** A choice that best play reaches, and the index of the option that it takes. */
interface Move {
  readonly choice: Choice;
  readonly option: number;
}

export interface StrategyCell {
  /** Ready to show, as `2 to 20` or `6, 6, 1`. */
  readonly text: string;
  /** In a column of numbers, the lowest and the highest that the row stands for. */
  readonly range?: readonly [from: number, to: number];
}

interface StrategyRow {
  /** One for each column. */
  readonly cells: readonly StrategyCell[];
  readonly option: string;
}

export interface StrategyTable {
  /** The name that is chosen. */
  readonly name: string;
  /** What the option depends on: names, and perhaps the rounds that are left or the options on offer. */
  readonly columns: readonly string[];
  readonly rows: readonly StrategyRow[];
}

/** What a player can see at a choice, by the heading of its column. */
interface Position {
  readonly seen: ReadonlyMap<string, Held>;
  readonly option: string;
}

interface Column {
  readonly heading: string;
  readonly numeric: boolean;
  readonly ofLoop: boolean;
  readonly different: number;
  /** The most faces in a cell. */
  readonly size: number;
}

// The spaces keep these headings apart from any name.
const ON_OFFER = "on offer";
const ROUNDS_LEFT = "rounds left";
const NOTHING: Held = { text: "", faces: [] };
const byNumbersAndWords = new Intl.Collator("en", { numeric: true }).compare;

export function strategyTables(moves: readonly Move[]): StrategyTable[] {
  const steps = groupsOf(moves, ({ choice }) => choice.step);
  return [...steps]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => {
      const positions = own.map(positionOf);
      const columns = neededColumns(positions);
      return {
        name: (own[0] as Move).choice.name,
        columns: columns.map(({ heading }) => heading),
        rows: joinedRows(positions, columns),
      };
    });
}

/** How many rounds each loop has to come, as if they were names. */
export function loopNames({ loops }: Choice): Choice["names"] {
  return loops.flatMap(({ left, things }, depth) => {
    const which = loops.length > 1 ? ` in loop ${depth + 1}` : "";
    const toCome = things?.map(({ text }) => text).join("; ");
    return [
      { name: ROUNDS_LEFT + which, text: String(left), faces: [{ number: String(left) }] },
      ...(toCome === undefined ? [] : [{ name: `to come${which}`, text: toCome || "none", faces: [] }]),
    ];
  });
}

function positionOf({ choice, option }: Move): Position {
  const seen = new Map<string, Held>(
    [...loopNames(choice), ...choice.names].map((held) => [held.name, held]),
  );
  seen.set(ON_OFFER, { text: choice.options.map(({ text }) => text).join(" / "), faces: [] });
  return { seen, option: (choice.options[option] as Held).text };
}

function heldIn({ seen }: Position, heading: string): Held {
  return seen.get(heading) ?? NOTHING;
}

/** NaN unless it is one plain number. */
function numberOf({ faces: [face, other] }: Held): number {
  const [numerator, denominator = 1] = face?.number?.split("/") ?? [];
  return other || face?.word !== undefined ? Number.NaN : Number(numerator) / Number(denominator);
}

/** Leaves out each column without which the others still settle the option. */
function neededColumns(positions: readonly Position[]): Column[] {
  const headings = new Set(positions.flatMap(({ seen }) => [...seen.keys()]));
  const all = [...headings].map((heading): Column => {
    const cells = positions.map((position) => heldIn(position, heading));
    return {
      heading,
      numeric: !cells.map(numberOf).some(Number.isNaN),
      ofLoop: heading.startsWith(ROUNDS_LEFT),
      different: new Set(cells.map(({ text }) => text)).size,
      size:
        heading === ON_OFFER ? Infinity : cells.reduce((most, { faces }) => Math.max(most, faces.length), 1),
    };
  });
  let needed = all;
  // The hardest to read are the first to go: the options on offer, and then a deck before the hand dealt from it.
  for (const column of all.toReversed().sort((a, b) => b.size - a.size)) {
    const rest = needed.filter((each) => each !== column);
    if (settles(rest, positions)) needed = rest;
  }
  // Runs are longest in the number that has the most values, so it goes last.
  const rankOf = ({ ofLoop, numeric, different }: Column): number =>
    ofLoop ? 0 : numeric ? 1 + different : 1;
  return needed.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function settles(columns: readonly Column[], positions: readonly Position[]): boolean {
  const options = new Map<string, string>();
  return positions.every((position) => {
    const key = JSON.stringify(columns.map(({ heading }) => heldIn(position, heading).text));
    const earlier = options.get(key) ?? position.option;
    options.set(key, earlier);
    return earlier === position.option;
  });
}

/** Neighbouring numbers in the first column share their rows if all that follows them is the same. */
function joinedRows(positions: readonly Position[], [column, ...rest]: readonly Column[]): StrategyRow[] {
  if (!column) return [{ cells: [], option: (positions[0] as Position).option }];
  const { heading, numeric, ofLoop } = column;
  const groups = Array.from(
    groupsOf(positions, (position) => heldIn(position, heading).text),
    ([text, own]) => {
      const held = heldIn(own[0] as Position, heading);
      const value = numberOf(held);
      return { text, size: held.faces.length, low: value, high: value, rows: joinedRows(own, rest) };
    },
  ).sort((a, b) => (numeric ? a.low - b.low : b.size - a.size || byNumbersAndWords(a.text, b.text)));
  const runs: typeof groups = [];
  for (const group of groups) {
    const last = runs.at(-1);
    if (numeric && last && JSON.stringify(last.rows) === JSON.stringify(group.rows)) last.high = group.high;
    else runs.push(group);
  }
  return (ofLoop ? runs.reverse() : runs).flatMap(({ text, low, high, rows }) => {
    const cell: StrategyCell = numeric
      ? { text: low === high ? text : `${shortTotal(low)} to ${shortTotal(high)}`, range: [low, high] }
      : { text };
    return rows.map(({ cells, option }) => ({ cells: [cell, ...cells], option }));
  });
}

function groupsOf<Thing, Key>(things: readonly Thing[], keyOf: (thing: Thing) => Key): Map<Key, Thing[]> {
  const groups = new Map<Key, Thing[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return groups;
}
