// Fits rolls into a length. Every total stays, then the totals of repeats, then the dice that count.
import { inChains } from "../../roll/line/dice.js";
import { showTotal } from "../../roll/line/line.js";
import { type Layout, NO_ROOM, type Selection } from "../../roll/line/page.js";
import type { Style } from "../../roll/line/style.js";
import type { Part, RolledDie, StoredRoll } from "../../roll/result.js";
import { partsOf } from "../../roll/working.js";
import { cut } from "./cut.js";
import type { Detail, Line } from "./details.js";
import { repeatsOf, totalsLine } from "./repeats.js";

const SHORTEST_WORD = 20;
const RANKS = 4;

/** Lines that need less than an equal share of the room leave the rest to the others. */
export function fittedLines(
  rolls: readonly StoredRoll[],
  detail: Detail,
  style: Style,
  maxLength: number,
): string[] {
  const least = rolls.map((roll) => bareTotal(roll, style, 0).length);
  let spare = maxLength - (rolls.length - 1) - least.reduce((sum, length) => sum + length, 0);
  const entries = rolls.map((roll, index) => {
    const shortest = least[index] as number;
    const whole = attempt(() => detail.whole(roll)({ style, room: shortest + spare }));
    return { roll, shortest, line: whole, wanted: whole === undefined ? spare + 1 : whole.length - shortest };
  });
  for (const [done, entry] of entries.toSorted((a, b) => a.wanted - b.wanted).entries()) {
    const share = Math.max(0, Math.floor(spare / (rolls.length - done)));
    if (entry.line === undefined || entry.wanted > share)
      entry.line = shortened(entry.roll, detail, style, entry.shortest + share);
    spare -= entry.line.length - entry.shortest;
  }
  return entries.map(({ line = "" }) => line);
}

/** Undefined if the line runs out of room. */
function attempt(write: () => string): string | undefined {
  try {
    return write();
  } catch (thrown) {
    if (thrown === NO_ROOM) return undefined;
    throw thrown;
  }
}

function shortened(roll: StoredRoll, detail: Detail, style: Style, room: number): string {
  const bare = bareTotal(roll, style, room);
  if (room <= bare.length) return bare;
  const layout = { style, room };
  const total = showTotal(roll, style);
  const repeats = repeatsOf(roll);
  return (
    (repeats
      ? withFewerTotals(roll, detail, repeats, layout)
      : withFewerDice(roll, detail.withDice(roll), layout)) ??
    withFewerWords(roll, detail.withoutDice(roll), layout) ??
    (total.length <= room ? total : bare)
  );
}

/** A word is a user's text, so a long one is cut too. */
function bareTotal(roll: StoredRoll, style: Style, room: number): string {
  const { word, kind, total } = roll;
  if (word === undefined) return String(total);
  const shown = (most: number): string =>
    showTotal({ kind, total, word: cut(word, SHORTEST_WORD + most) }, { ...style, total: (text) => text });
  return (room > 0 ? fullest(shown, word.length, room)?.text : undefined) ?? shown(0);
}

type Fitting = Layout & { readonly room: number };

/** The totals of repeats outrank their dice, and all but the start of their formula. */
function withFewerTotals(
  roll: StoredRoll,
  detail: Detail,
  repeats: readonly Part[],
  layout: Fitting,
): string | undefined {
  const line = (most: number): Line =>
    totalsLine(roll, detail.title(roll), repeats.slice(0, most), repeats.length);
  const untitled = (): string => totalsLine(roll, undefined, repeats, repeats.length)(layout);
  const cutShort = { ...layout, style: cutting(roll, layout.style, SHORTEST_WORD) };
  return (
    withFewerWords(roll, line(Infinity), layout) ??
    attempt(untitled) ??
    fullest((most) => line(most)(cutShort), repeats.length, layout.room)?.text
  );
}

/** `lines` are the ways to lay the dice out, the best first. */
function withFewerDice(roll: StoredRoll, lines: readonly Line[], layout: Fitting): string | undefined {
  if (lines.length === 0) return undefined;
  const { select, counting } = ranked(roll, layout.room);
  const [worked, flat] = lines.map((line) =>
    fullest((most) => line({ ...layout, select: (all) => select(all, most) }), roll.dice.length, layout.room),
  );
  // Prefers the line with the working, unless the flat list has room for more of the dice that count.
  return (worked && (!flat || worked.most >= Math.min(counting, flat.most)) ? worked : flat)?.text;
}

function withFewerWords(roll: StoredRoll, line: Line, layout: Fitting): string | undefined {
  const { style, room } = layout;
  return fullest((most) => line({ room, style: cutting(roll, style, most) }), room, room)?.text;
}

function cutting({ word }: StoredRoll, style: Style, most: number): Style {
  return { ...style, words: (text) => style.words(text === word ? text : cut(text, most)) };
}

/** Lower for a die that tells more about the total. */
function rankOf({ kept, marks, compounded, value }: RolledDie, read: ReadonlySet<number>): number {
  if (!kept) return compounded ? 2 : 3;
  return marks.includes("success") || marks.includes("failure") || read.has(value) ? 0 : 1;
}

/** The values that were kept from named pools, whose own dice do not show it, in the last so many parts. */
function keptValues(working: Part | undefined, most: number): Set<number> {
  const values = new Set<number>();
  const parts = working ? [working] : [];
  for (let seen = 0; seen < most; seen++) {
    const part = parts.pop();
    if (!part) break;
    if (!part.listed) for (const value of part.pool ?? []) values.add(value);
    for (const each of partsOf(part).slice(-most)) parts.push(each);
  }
  return values;
}

/** Ranks the dice by how much they tell. `select` picks from a list those that are among the best `most`. */
function ranked(
  { dice, working }: StoredRoll,
  room: number,
): { select: (indexes: readonly number[], most: number) => Selection; counting: number } {
  const read = keptValues(dice.length > 0 ? working : undefined, room);
  const byRank = Array.from({ length: RANKS }, (): number[] => []);
  let counting = 0;
  for (let index = 0; index < dice.length; index++) {
    const rank = rankOf(dice[index] as RolledDie, read);
    const alike = byRank[rank] as number[];
    if (rank <= 1) counting++;
    // A line cannot show more dice than it has characters.
    if (alike.length < room) alike.push(index);
  }
  const turns = new Map(byRank.flat().map((index, turn) => [index, turn]));
  const counts = (index: number): boolean => Boolean(dice[index]?.kept || dice[index]?.compounded);
  const lists = new Map<readonly number[], { candidates: number[]; counted: number }>();
  const select = (indexes: readonly number[], most: number): Selection => {
    const list = lists.get(indexes) ?? {
      candidates: inChains(indexes, dice).filter((index) => turns.has(index)),
      counted: indexes.filter(counts).length,
    };
    lists.set(indexes, list);
    const shown = list.candidates.filter((index) => (turns.get(index) as number) < most);
    const left = indexes.length - shown.length;
    const why = shown.filter(counts).length === list.counted ? "dropped" : "more";
    return { shown, rest: left > 0 ? `… ${left} ${why}` : "" };
  };
  return { select, counting };
}

/** The fullest text that fits, where `render` gives more for a larger number, up to `limit`. */
function fullest(
  render: (most: number) => string,
  limit: number,
  room: number,
): { text: string; most: number } | undefined {
  const fitting = (most: number): { text: string; most: number } | undefined => {
    const text = attempt(() => render(most));
    return text !== undefined && text.length <= room ? { text, most } : undefined;
  };
  // The whole is tried first. It needs no "… 3 more", so it may fit where a little less does not.
  const all = limit <= room ? fitting(limit) : undefined;
  let best = all ?? fitting(0);
  if (all || !best) return best;
  for (let low = 1, high = Math.min(limit, room); low <= high; ) {
    const most = Math.floor((low + high) / 2);
    const found = fitting(most);
    if (found) [best, low] = [found, most + 1];
    else high = most - 1;
  }
  return best;
}
