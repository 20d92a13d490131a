// Fits rolls into a length, keeping every total and then the dice that count.
import { flatLine, rollLine, showTotal } from "../../roll/line.js";
import type { Part, RolledDie, StoredRoll } from "../../roll/result.js";
import type { Style } from "../../roll/style.js";

const SHORTEST_WORD = 20;

/** Lines that need less than an equal share of the room leave the rest to the others. */
export function fittedLines(rolls: readonly StoredRoll[], style: Style, maxLength: number): string[] {
  const lines = rolls.map((roll) => fitted(roll, style, maxLength));
  const least = rolls.map((roll) => fitted(roll, style, 0).length);
  const extra = (place: number): number => (lines[place] as string).length - (least[place] as number);
  let spare = maxLength - (rolls.length - 1) - least.reduce((sum, length) => sum + length, 0);
  for (const [done, place] of [...rolls.keys()].sort((a, b) => extra(a) - extra(b)).entries()) {
    const share = Math.max(0, Math.floor(spare / (rolls.length - done)));
    if (extra(place) > share)
      lines[place] = fitted(rolls[place] as StoredRoll, style, (least[place] as number) + share);
    spare -= extra(place);
  }
  return lines;
}

function fitted(roll: StoredRoll, style: Style, maxLength: number): string {
  const bare = bareTotal(roll, style, maxLength);
  if (maxLength <= bare.length) return bare;
  const whole = roll.dice.length <= maxLength ? rollLine(roll, style) : undefined;
  if (whole !== undefined && whole.length <= maxLength) return whole;
  const total = showTotal(roll, style);
  return (
    withFewerDice(roll, style, maxLength) ??
    withFewerWords(roll, style, maxLength) ??
    (total.length <= maxLength ? total : bare)
  );
}

/** A word is a user's text, so a long one is cut too. */
function bareTotal(roll: StoredRoll, style: Style, maxLength: number): string {
  const { word } = roll;
  if (word === undefined) return String(roll.total);
  const shown = (most: number): string =>
    showTotal({ ...roll, word: cut(word, SHORTEST_WORD + most) }, { ...style, total: (text) => text });
  return fullest(shown, word.length, maxLength)?.text ?? shown(0);
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, "")}…` : text;
}

/** The values that were kept from named pools, whose own dice do not show it. */
function keptValues({ pool = [], parts }: Part): number[] {
  return pool.concat(parts.flatMap(keptValues));
}

/** Lower for a die that tells more about the total. */
function rankOf({ kept, marks, compounded }: RolledDie): number {
  if (!kept) return compounded ? 2 : 3;
  return marks.includes("success") || marks.includes("failure") ? 0 : 1;
}

function withFewerDice(roll: StoredRoll, style: Style, maxLength: number): string | undefined {
  const read = new Set(roll.working && keptValues(roll.working));
  const ranks = roll.dice.map((die) => (die.kept && read.has(die.value) ? 0 : rankOf(die)));
  const turns: number[] = [];
  for (const [turn, place] of [...ranks.keys()]
    .sort((a, b) => (ranks[a] as number) - (ranks[b] as number))
    .entries())
    turns[place] = turn;
  const [worked, flat] = [rollLine, flatLine].map((line) =>
    fullest((most) => line(roll, style, (place) => (turns[place] as number) < most), ranks.length, maxLength),
  );
  // The working gives way only where that shows dice that count, which it had no room for.
  const counting = ranks.filter((rank) => rank <= 1).length;
  return (worked && (!flat || worked.most >= Math.min(counting, flat.most)) ? worked : flat)?.text;
}

function withFewerWords(roll: StoredRoll, style: Style, maxLength: number): string | undefined {
  const line = (most: number): string => {
    const words = (text: string): string => style.words(text === roll.word ? text : cut(text, most));
    return flatLine(roll, { ...style, words }, undefined, false);
  };
  return fullest(line, maxLength, maxLength)?.text;
}

/** The fullest text that fits, where `render` gives more for a larger number, up to `limit`. */
function fullest(
  render: (most: number) => string,
  limit: number,
  maxLength: number,
): { text: string; most: number } | undefined {
  const all = limit <= maxLength ? render(Math.floor(limit)) : undefined;
  // With nothing left out there is no word of it either, so the whole may fit where a little less does not.
  if (all !== undefined && all.length <= maxLength) return { text: all, most: limit };
  let best = { text: render(0), most: 0 };
  if (best.text.length > maxLength) return undefined;
  for (let low = 1, high = Math.floor(Math.min(limit, maxLength)); low <= high; ) {
    const most = Math.floor((low + high) / 2);
    const text = render(most);
    if (text.length > maxLength) high = most - 1;
    else {
      best = { text, most };
      low = most + 1;
    }
  }
  return best;
}
