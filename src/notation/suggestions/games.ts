// Lists, cards and steps, as card lists and programming languages write them.
import { inserting } from "./edits.js";
import { type Found, type Habit, habit, type Mend, STEP_START } from "./habit.js";

const { raw } = String;

const ITEM_START = "(?<=[{,] *)";
const ITEM_END = "(?= *(?:[,}]|$))";

function wrapped({ start, end }: Pick<Found, "start" | "end">, open: string, close: string): Mend {
  return [inserting(start, open), inserting(end, close)];
}

function bracedInstead({ start, end }: Found): Mend {
  return [
    { start, end: start + 1, text: "{" },
    { start: end - 1, end, text: "}" },
  ];
}

/** A draw that is surely made once can have a step of its own, before the one that it was in. */
function drawnFirst({ line, typed, start, end, isFault }: Found): Mend[] {
  const step = line.lastIndexOf(";", start) + 1;
  const before = line.slice(step, start);
  if (!isFault || /\b(?:if|else|times|and|or|on|define|repeat|until)\b/i.test(before)) return [];
  if (/\bfor\b/i.test(line.slice(step))) return [];
  const at = start - before.trimStart().length;
  const bracketed = ["()", "{}"].includes(`${line[start - 1]}${line[end]}`);
  const cards = bracketed ? { start: start - 1, end: end + 1 } : { start, end };
  // A modifier that touched the bracket must not run into the name.
  const text = /\p{L}/u.test(line.charAt(cards.end)) ? "cards " : "cards";
  return [[inserting(at, `let cards = ${typed.slice(start, end)}; `), { ...cards, text }]];
}

export const GAMES: readonly Habit[] = [
  // Copies: 17 land, 17x "land", "land": 17, and AnyDice's 0:4.
  habit(raw`${ITEM_START}(\d+)(?: ?[x*] ?| times | )(?=("|(?!of )\p{L}{3}))`, (_, count) => [`${count} of `]),
  habit(raw`${ITEM_START}("_*"|-?\d+)( ?[:*] ?| x ?)(\d+)${ITEM_END}`, ({ start, end }, face, sign, count) =>
    face[0] === '"' || sign.includes(":")
      ? [[inserting(start, `${count} of `), { start: start + face.length, end, text: "" }]]
      : [],
  ),

  // Words with no quotes, or with the wrong ones.
  habit(
    raw`(?<=\b(?:then|else|of) |[!=\p{L}]= ?|[{,] *)(?!(?:if|not|draw)\b)\p{L}+(?: (?!(?:else|then|and|or|for)\b)\p{L}+){0,3}(?= (?:else|then|and|or)\b| *(?:$|[;,)}]))`,
    (found) => (found.line.slice(0, found.start).endsWith(" = ") ? [] : [wrapped(found, '"', '"')]),
  ),
  habit(raw`(?<![\p{L}\d])['‘][^'‘’]*['’]`, ({ start, end }) => [
    [
      { start, end: start + 1, text: '"' },
      { start: end - 1, end, text: '"' },
    ],
  ]),

  // Ranges, and lists in other brackets.
  habit(raw`(?<=[{,] *|\bof )(\d+) to (\d+)`, (_, from, to) => [`${from}..${to}`]),
  habit(raw`(?<=\b(?:from|in) |d)-?\d+\.\.\d+`, (found) => [wrapped(found, "{", "}")]),
  habit(raw`(?<=\b(?:from|in) |d)\(-?\d+\.\.\d+\)`, (found) => [bracedInstead(found)]),
  habit(raw`(?<=\b(?:from|in) |d|^ *|= )\[_+\]`, (found) =>
    /^.(?:-?\d|")| for /.test(found.typed.slice(found.start, found.end)) ? [bracedInstead(found)] : [],
  ),
  habit(raw`(?<=[\d)%]) *(?=\{ *(?:[-\d.+]+ ?:|$))`, () => [" on "]),

  // Draws and steps.
  habit(raw`\bdraw (?:(?:a|one)(?: card)? )?from\b`, () => ["draw 1 from"]),
  habit(raw`(?<=\bdraw \S+ )(?:cards? from|of|out of)\b`, () => ["from"]),
  habit(raw`\bdraw \S+ from \p{L}[\p{L}\d_]*`, drawnFirst),
  habit(raw`(?<=\bchoose \S+ )(?:in|of)\b`, () => ["from"]),
  habit(raw`(?<=\bfor \S+ )(?:from|of)\b`, () => ["in"]),
  habit(raw`\bwhere\b`, () => ["if"]),
  habit(raw`\b(?:aim )?(max|min)imi[sz]e\b|\baim (max|min|highest|lowest)\b`, (_, verb, word) => [
    /^(?:max|high)/i.test(verb || word) ? "aim high" : "aim low",
  ]),
  habit(raw`(?<=\brepeat \S+) *(?=\()`, () => [" times "]),
  habit(raw`${STEP_START}(while|for)(?= )`, (_, word) => [`repeat ${word}`]),
];
