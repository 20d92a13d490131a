// What players bring from other tools, books and chat.
import { DIE, type Habit, habit, MODIFIERS, STEP_END, STEP_START } from "./habit.js";
import { onDice, onSeveral } from "./phrases.js";

const { raw } = String;

const DICE_NEXT = raw`(?=[({]*\d*[dwktкд][\d%f])`;
const AFTER_DICE = `(?<=${DIE.replaceAll("(\\d", "(?:\\d")}${MODIFIERS})`;
const TEST = raw`(?:[<>]=?|=)\d+`;

/** Both counts look at one roll. */
function countedTwice(dice: string, first: string, second: string): string[] {
  return [`(let rolled = ${dice}; rolled count${first} + rolled count${second})`];
}

export const OTHER_TOOLS: readonly Habit[] = [
  habit(raw`^ *(?:[/!.$](?:r{1,2}|roll|g?m?r|gmroll|multiroll|dice)|roll(?: +an?)?)(?!\p{L}):? *`, () => [
    "",
  ]),
  habit(raw`^ *(\x60+|\[\[)(.*?)(\x60+|\]\]) *$`, ({ start, end, line }, open, _, close) => [
    [
      { start, end: line.indexOf(open) + open.length, text: "" },
      { start: line.lastIndexOf(close), end, text: "" },
    ],
  ]),
  habit(` *[.,?=]+${STEP_END}`, () => [""]),
  habit("=([<>])", (_, sign) => [`${sign}=`]),
  habit(" *<> *", () => [" != "]),

  habit(raw`${STEP_START}(\d+) +(?!\([^()]*\)(?!d))${DICE_NEXT}`, (_, count) => [`${count} times `]),
  habit(raw`(repeat *\( *)(.+?)( *, *(\d+) *\))`, ({ start, end, line }, head, each, tail, count) => {
    const alone = /(?:^|[;:=]) *$/.test(line.slice(0, start)) && /^ *(?:$|;)/.test(line.slice(end));
    const [open, close] = each[0] === "(" ? ["(", ")"] : ["", ""];
    return [
      [
        { start, end: start + head.length, text: `${alone ? "" : "("}${count} times ${open}` },
        { start: end - tail.length, end, text: close + (alone ? "" : ")") },
      ],
    ];
  }),
  // A stat block gives the average first.
  habit(raw`${STEP_START}\d+ +\((\d*d\d+(?: *[-+] *\d+)?)\)`, (_, dice) => [dice]),

  habit(raw`(?<![\p{L}\d_@.])(\d+d)(?=k[hl]?\d|[^\p{L}\d%({@ ]| +[^ \d]| *$)`, (_, dice) => [`${dice}6`]),
  habit(raw`(?<![\p{L}\d_@.])(\d+)(?: +d *|d +)(?=[\d%])`, (_, count) => [`${count}d`]),
  habit(raw`(?<=\dd|\bd)000\b`, () => ["1000"]),
  habit(raw`(?<=\d(?:[kd][hl]?|r[or]?|min|max)) +(?=\d+(?![\dd]))`, () => [""]),
  habit(raw`${AFTER_DICE} *([hblw])(\d*)(?![\p{L}\d])`, (found, letter, count) => {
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
  habit(
    `(${DIE}${MODIFIERS}) *(?:count)?(${TEST}) *(?:count)?(${TEST})((?:f(?:${TEST}|\\d+))?)`,
    (_, dice, _count, _sides, first, second, failure) => countedTwice(dice, first + failure, second),
  ),
  habit(`(${DIE}${MODIFIERS})(${TEST}) *\\+ *\\1(${TEST})`, (_, dice, _count, _sides, first, second) =>
    countedTwice(dice, first, second),
  ),

  habit(raw`(?<=(?<![\p{L}\d.])\d{1,3}|d\d{1,3}|,\d{3}),(?=\d{3}(?![\dd]))`, () => [""]),
  habit(raw`(?<=[*/x] *\d+),(?=\d\d?(?![\dd]))`, () => ["."]),
  habit("[²³]", ({ line, start }) => [line[start] === "²" ? "**2" : "**3"]),
  habit(raw`(?<=(?<![\p{L}\d])\d+|\))(?=\()`, () => ["*"]),
  habit(raw`(?<=(?<![\p{L}\d])\d+)(?=@)`, () => ["*"]),
  habit(raw`${AFTER_DICE}(?<![a-eg-z])(?: +(?=[1-9]\d*(?![\d\p{L}.]))| *(?=@))`, () => ["+"]),
  habit(raw`(?<=d[\d%f][^;]*)(?<=[\d\]!%f]) +${DICE_NEXT}`, () => ["+"]),
];

/** What the standard notation reads, but the dialects do not. */
export const OTHER_LANGUAGES: readonly Habit[] = [
  habit(raw`(?<![\p{L}\d_@.)}!])(\d*)[wktкд](?=[\d%])`, (_, count) => [`${count}d`]),
];
