// What players bring from other tools, books and chat.
import { type Found, type Habit, habit, STEP_END, STEP_START } from "./habit.js";
import { diceBefore, onDice, onSeveral } from "./phrases.js";

const { raw } = String;

const DICE_NEXT = raw`(?=[({]*\d*[dwktкд][\d%f])`;
const TEST = raw`(?:[<>]=?|=)\d+`;

function followsDice(found: Found): boolean {
  return diceBefore(found).at(-1)?.end === found.start;
}

/** Dice with only a space before them. */
function joined(found: Found, letter: string, count: string): string[] {
  const { line, start, end } = found;
  const before = diceBefore(found);
  const step = line.slice(line.lastIndexOf(";", start) + 1, start);
  if (before.length === 0 || /[<>=]/.test(step)) return [];
  // In `10d10 t6` the t is more likely a target than a Swedish die.
  if (!count && letter.toLowerCase() !== "d" && !step.includes(letter)) return [];
  const hasBonus = (text: string): boolean => /^\d*\p{L}\d+ ?[-+] ?\d/u.test(text.trim());
  // A roll to hit is not added to its damage, whichever comes first.
  const next = /^[({]*\d*\p{L}(\d+|%)/u.exec(line.slice(end))?.[1];
  if (
    [...before.map(({ sides }) => sides), next].some(
      (sides) => sides === "20" || sides === "100" || sides === "%",
    )
  )
    return hasBonus(step) && hasBonus(line.slice(end)) ? ["; "] : [];
  return followsDice(found) || step.endsWith("]") ? ["+"] : [];
}

export const OTHER_TOOLS: readonly Habit[] = [
  habit(raw`^ *(?:[/!.$](?:r{1,2}|roll|g?m?r|gmroll|multiroll|dice)|roll(?: +an?)?)(?!\p{L}):? *`, () => [
    "",
  ]),
  habit(raw`^ *(?:\x60{1,3}|\[\[)`, (opening) => {
    const close = /(?:`{1,3}|\]\])$/.exec(opening.line.trimEnd());
    const closing = close && { start: close.index, end: opening.line.length, text: "" };
    return closing && closing.start >= opening.end
      ? [[{ start: 0, end: opening.end, text: "" }, closing]]
      : [];
  }),
  habit(` *[.,?=]+${STEP_END}`, () => [""]),
  habit("=([<>])", (_, sign) => [`${sign}=`]),
  habit(" *<> *", () => [" != "]),

  habit(raw`${STEP_START}(\d+) +(?!\([^()]*\)(?!d)|d[\d%])${DICE_NEXT}`, (_, count) => [`${count} times `]),
  habit(raw`(repeat ?\( ?)(\S.*?)( ?, ?(\d+) ?\))`, ({ start, end, line }, head, each, tail, count) => {
    const alone = /(?:^|[;:=]) *$/.test(line.slice(0, start)) && /^ *(?:$|;)/.test(line.slice(end));
    const [open, close] = each[0] === "(" ? ["(", ")"] : ["", ""];
    return [
      [
        { start, end: start + head.length, text: `${alone ? "" : "("}${count} times ${open}` },
        { start: end - tail.length, end, text: close + (alone ? "" : ")") },
      ],
    ];
  }),
  // A stat block gives the average first, rounded down.
  habit(
    raw`${STEP_START}(\d+) +\(((\d*)d(\d+)(?: *([-+]) *(\d+))?)\)`,
    (_, average, dice, count, sides, sign, bonus) => {
      const mean = (Number(count || 1) * (Number(sides) + 1)) / 2 + Number(sign + bonus);
      return Math.floor(mean) === Number(average) ? [dice] : [];
    },
  ),

  habit(raw`(?<![\p{L}\d_@.])(\d+d)(?=k[hl]?\d|[^\p{L}\d%({@ ]| +[^ \d]| *$)`, ({ typed, end }, dice) =>
    /^\[[-\d"]/.test(typed.slice(end)) ? [] : [`${dice}6`],
  ),
  habit(raw`(?<![\p{L}\d_@.])(\d+)(?: +d *|d +)(?=\d+(?!\d|d\d)|%)`, (_, count) => [`${count}d`]),
  habit(raw`(?<=\dd|\bd)000\b`, () => ["1000"]),
  habit(raw`(?<=\d(?:[kd][hl]?|r[or]?|min|max)) +(?=\d+(?![\dd]))`, () => [""]),
  habit(raw`(?<=[\d%f!]) *([hblw])(\d*)(?![\p{L}\d])`, (found, letter, count) => {
    if (!followsDice(found)) return [];
    const end = /[hb]/i.test(letter) ? "h" : "l";
    // With no number, `4d6L` drops the lowest in some tools.
    const verbs =
      count || /[bw]/i.test(letter)
        ? ["k"]
        : end === "l" && !/\b2d/i.test(found.line)
          ? ["d", "k"]
          : ["k", "d"];
    return verbs.flatMap((verb) => onSeveral(found, verb + end + (count || 1)).slice(-1));
  }),
  habit(raw` *- *([lh])(\d*)(?![\p{L}\d_])`, (found, end, count) =>
    onSeveral(found, `d${end.toLowerCase()}${count || 1}`),
  ),
  habit(raw`(?<=[-+] *\d+) *([kd][hl]\d*|k\d+)(?![\p{L}\d])`, (found, modifier) =>
    onSeveral(found, modifier),
  ),
  habit(raw`(?<=[-+] *\d+) *(![!p]?(?![<>=\d])|r[or]?[<>=]*\d+)`, (found, modifier) =>
    onDice(found, modifier),
  ),
  habit(raw`(?<![\p{L}\d_])\(([^()]+)\)(?=!(?!=)|[kd][hl]|k\d|r[or]|count)`, ({ start, end }) => [
    [
      { start, end: start + 1, text: "{" },
      { start: end - 1, end, text: "}" },
    ],
  ]),
  // Both counts look at one roll. `>2<5` is no such pair, but a range.
  habit(
    raw`(?<=[\d%f!]) *(?:count)?([<>]=?\d+) *(?:count)?(${TEST})(f[<>=]*\d+)?`,
    (found, first, second, failure) => {
      const dice = diceBefore(found).at(-1);
      if (dice?.end !== found.start || dice.count === 1 || (second[0] !== "=" && second[0] !== first[0]))
        return [];
      const counts = `; rolled count${first}${failure} + rolled count${second})`;
      return [
        [
          { start: dice.start, end: dice.start, text: "(let rolled = " },
          { start: found.start, end: found.end, text: counts },
        ],
      ];
    },
  ),
  habit(raw`(?<=[<>]=?\d{1,3})-(?=[<=]=?\d)`, () => ["f"]),

  habit(raw`(?<=(?<![\p{L}\d.])\d{1,3}|d\d{1,3}|,\d{3}),(?=\d{3}(?![\dd]))`, () => [""]),
  habit(raw`(?<=[*/x] *\d+),(?=\d\d?(?![\dd]))`, () => ["."]),
  habit("[²³]", ({ line, start }) => [line[start] === "²" ? "**2" : "**3"]),
  habit(raw`(?<=(?<![\p{L}\d])\d+|\))(?=\()`, () => ["*"]),
  habit(raw`(?<=(?<![\p{L}\d])\d+)(?=@)`, () => ["*"]),
  habit(raw`(?<=[\d%f!]) *(?=@)`, (found) => (followsDice(found) ? ["+"] : [])),
  habit(raw`(?<=[\d\]!%f]) +(?=[({]*(\d*)([dwktкд])[\d%f])`, (found, count, letter) =>
    joined(found, letter, count),
  ),
];

/** What the standard notation reads, but the dialects do not. */
export const OTHER_LANGUAGES: readonly Habit[] = [
  habit(raw`(?<![\p{L}\d_@.)}!])(\d*)[wktкд](?=[\d%])`, (_, count) => [`${count}d`]),
];
