// Rules that players say in words.
import { type Change, inserting } from "./edits.js";
import { DIE, type Found, type Habit, habit, type Mend, MODIFIERS } from "./habit.js";

const { raw } = String;

interface Dice {
  readonly start: number;
  readonly end: number;
  /** NaN if it is computed. */
  readonly count: number;
  readonly sides: string;
  readonly modifiers: string;
}

// A longer sum may have started before the part of the line that is searched.
const MOST_POOLED = 10;

const TERM = new RegExp(`${DIE}(${MODIFIERS})`, "giu");

/** The dice of the step that a match is in. */
function diceNear({ line, start, end }: Found): Dice[] {
  const from = line.lastIndexOf(";", start) + 1;
  const step = (line.slice(from, start).padEnd(end - from) + line.slice(end)).split(";", 1)[0] as string;
  return [...step.matchAll(TERM)].map(({ 0: all, 1: count, 2: sides = "", 3: modifiers = "", index }) => ({
    start: from + index,
    end: from + index + all.length,
    count: count ? Number(count) : step[index - 1] === ")" ? Number.NaN : 1,
    sides,
    modifiers,
  }));
}

export function diceBefore(found: Found): Dice[] {
  return diceNear(found).filter(({ end }) => end <= found.start);
}

const removed = ({ start, end }: Found): Change => ({ start, end, text: "" });

/** Moves a reroll or an explosion onto the last dice before it, where it acts before any keep. */
export function onDice(found: Found, ...modifiers: string[]): Mend[] {
  const all = diceBefore(found);
  const dice = all.pop();
  // In "2d6+1d8 reroll 1s" it may be meant for all of them.
  if (!dice || all.some((each) => each.modifiers === "")) return [];
  const at = dice.end - dice.modifiers.length + dice.modifiers.search(/[kd]|$/i);
  return modifiers.map((modifier) => [inserting(at, modifier), removed(found)]);
}

/** Moves a keep or a drop onto all the dice that are added together, or of the last handful. */
export function onSeveral(found: Found, modifier: string): Mend[] {
  const all = diceBefore(found);
  const [last, several] = [all.at(-1), all.findLast(({ count }) => count !== 1)];
  const first = all.findLast(
    ({ start }, index) => found.line.slice(all[index - 1]?.end ?? start, start).trim() !== "+",
  );
  const mends: Mend[] = several ? [[inserting(several.end, modifier), removed(found)]] : [];
  if (
    first &&
    last?.count === 1 &&
    first !== last &&
    all.length <= MOST_POOLED &&
    !/[-*/] *$/.test(found.line.slice(0, first.start))
  )
    mends.unshift([inserting(first.start, "{"), inserting(last.end, `}${modifier}`), removed(found)]);
  return mends;
}

function withAdvantage(found: Found, keep: string): Mend[] {
  const all = diceNear(found);
  const twenties = all.filter(({ sides }) => sides === "20");
  const dice = twenties.findLast(({ end }) => end <= found.start) ?? twenties[0] ?? all[0];
  if (!dice || Number.isNaN(dice.count) || /[kd]/i.test(dice.modifiers)) return [];
  const { start, end, count, sides, modifiers } = dice;
  // Percentile games want the lower roll, or swap the digits.
  if (sides === "100" || sides === "%") return [];
  const typed = found.line.slice(start, end);
  const two = (count === 1 || (count === 2 && sides === "20")) && !modifiers.includes("!");
  const text = two ? `2d${sides}${modifiers}${keep}` : `{${typed}, ${typed}}${keep}`;
  return [[{ start, end, text }, removed(found)]];
}

/** In "2d6+3 slashing" the dice are slashing too, which subtotals must show. */
function asLabel(found: Found, words: string): Mend {
  const { line, start, end } = found;
  // Dice straight after an attack roll are its damage, which is another result.
  const apart = /(?:hit|attack)$/i.test(words) && /^ +\d*d\d/i.test(line.slice(end)) ? ";" : "";
  const dice = diceBefore(found).at(-1);
  const bonus =
    dice &&
    /^(?: *[-+] *\d+)+$/.test(line.slice(dice.end, start)) &&
    /(?:^|[+;:,(]|\band) *$/.test(line.slice(0, dice.start));
  return bonus
    ? [inserting(dice.start, "("), { start, end, text: `)[${words}]${apart}` }]
    : `[${words}]${apart}`;
}

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const NUMBER = raw`(?:\d+|${NUMBERS.join("|")})(?![\p{L}\d])`;

function numberIn(word: string): number {
  return NUMBERS.indexOf(word.toLowerCase()) + 1 || Number(word || 1);
}

/** Words with what joins them to the dice: a comma, an "and", or brackets. */
function phrase(words: string): string {
  const whole = raw`(?<![\p{L}_@])(?:${words})(?![\p{L}\d_])`;
  return raw`(?:(?:,| ?\+)? *(?:(?:and|then|with|at|w/) +)?)(?:\((?=[^()]*\)) *(?:with +)?)?${whole}(?:(?<=\([\p{L}\d ]*) *\))?(?:(?<=^[\p{L} ]*):? *)?`;
}

const ADVANTAGE = "adv(?:antage)?";
const RANK = "high(?:est|er)?|best|top|largest|low(?:est|er)?|worst|bottom|smallest";

// Only words that are known to leave the roll alone may become a label: "halved" and "twice" do not.
const LABELS =
  raw`acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|` +
  "electric(?:ity)?|sonic|mental|spirit|vitality|void|positive|negative|bleed|precision|persistent|splash|" +
  "ice|frost|holy|unholy|shadow|energy|physical|magic(?:al)?|(?:non-?)?lethal|bashing|aggravated|" +
  "cut(?:ting)?|cr|crushing|imp(?:aling)?|burn(?:ing)?|damage|dmg|healing|hp|hit points|gold|[gscp]p|" +
  "to hit|sneak|attack|check|save|saving throw|init(?:iative)?|perception|stealth|athletics|acrobatics|" +
  "insight|arcana|investigation|persuasion|deception|intimidation";

export const PHRASES: readonly Habit[] = [
  habit(
    phrase(
      "drop(?:ping)? +(?:the +)?(?:highest +(?:and|&) +(?:the +)?lowest|lowest +(?:and|&) +(?:the +)?highest)",
    ),
    (found) => onSeveral(found, "dh1dl1"),
  ),
  habit(phrase(ADVANTAGE), (found) => withAdvantage(found, "kh1")),
  habit(phrase(`dis(?:${ADVANTAGE}|ad)?`), (found) => withAdvantage(found, "kl1")),
  habit(
    phrase(
      `(?:(keep|take|taking|drop|dropp|discard|remove)(?:ing)? *(?:the +)?)?(?:(?<=[a-z] *)(${NUMBER}) *)?` +
        `(${RANK}|(?<=(?:keep|drop) *\\S+ *))(?: *(${NUMBER}))?(?: +(?:dice|die|rolls?|results?))?`,
    ),
    (found, verb, before, rank, after) => {
      if ((!rank && !(verb && before)) || (before && after)) return [];
      // In "drop the highest and the lowest", the verb is the earlier one.
      if (!verb && /[kd]/i.test(diceBefore(found).at(-1)?.modifiers ?? "")) return [];
      const drops = /^[dr]/i.test(verb);
      const low = rank ? /^(?:low|worst|bottom|small)/i.test(rank) : drops;
      return onSeveral(found, `${drops ? "d" : "k"}${low ? "l" : "h"}${numberIn(before || after)}`);
    },
  ),
  habit(
    phrase(raw`re-?roll(?:ing)? *(?:all +|any +)?(\d+|one)'?s?(?: *(?:and|or|&|,) *(\d+|two)'?s?)?( +once)?`),
    (found, first, second, once) => {
      const faces = [first, second].filter(Boolean).map(numberIn);
      const ways = (once ? ["ro"] : ["ro", "rr"]).map((word) => word + faces.join(word));
      return onDice(found, ...ways);
    },
  ),
  habit(phrase(raw`explod(?:e|es|ing)(?: +(?:on +)?(\d+)s?)?`), (found, face) => onDice(found, `!${face}`)),
  habit(raw`,? *(?<![\p{L}_@])(?:and +)?(?:plus|add)(?![\p{L}_]) *`, () => ["+"]),
  habit(raw`,? *(?<![\p{L}_@])(?:and +)?(?:minus|subtract)(?![\p{L}_]) *`, () => ["-"]),
  habit(raw` *\b(multiplied|divided) +by\b *`, (_, verb) => [/^m/i.test(verb) ? "*" : "/"]),
  habit(
    raw`,? *(?<![\p{L}_@])(?:(?:vs\.?|versus|against)(?: *(?:dc|ac|tn))?|dc|ac|tn)(?![\p{L}_]):? *`,
    (found) => {
      const { count = 1, sides = "" } = diceBefore(found)[0] ?? {};
      // A number that one die can show is a pool's difficulty, or else a total.
      if (count > 2 && Number.parseInt(found.line.slice(found.end), 10) <= Number(sides)) return [];
      // Percentile games roll under their number, and some games of d6 do.
      return sides === "20" ? [" >= "] : /^(?:1?00|%)$/.test(sides) ? [" <= ", " >= "] : [" >= ", " <= "];
    },
  ),
  habit(raw` *\bat +(least|most)\b *`, (_, end) => [/^l/i.test(end) ? " >= " : " <= "]),
  habit(
    raw`(?<=\S)(?: +|(?<=\d)| *\()((?:${LABELS})(?: +(?:${LABELS}))*)(?![\p{L}\d_])(?:(?<=\([\p{L} ]*)\))?`,
    (found, words) => (/\p{L}/u.test(found.line.slice(0, found.start)) ? [asLabel(found, words)] : []),
  ),
];
