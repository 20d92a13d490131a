// Small rules that put dice and cards through every stage, function and question of the odds.
import fc from "fast-check";
import { FUNCTIONS } from "../../src/rules/functions/index.js";
import { pick, several, text, weighted } from "./text.js";

const NUMBERS = pick("1..3", "1..4", "2 of 1..2, 4", "-1..1", "1, 2, 2, 5", "0..2, 2..3");
const CARDS = pick(
  '1..2 "a", 1..2 "b"',
  '1..3 "a", 2 "b", 2',
  '2 of 1 "a, b", 2..3 "b"',
  '0 "a", 0 "b", 1 "a, a", 3',
  '-1..0 "b", 0..1 "a"',
);
const WORDS = pick('"a", "b", ""', '2 of "a", "b", "a, b"', '"a, a", "b", "c", ""');

const SYMBOL = pick('="a"', '="b"', '=""');
const COMPARED = text`${pick("=", ">=", "<", ">")}${pick(0, 1, 2, 3)}`;
const KEEP = text`${pick("kh", "kl", "dh", "dl")}${pick(0, 1, 1, 2)}`;

/** `faces` is a list, and `tests` and `hasNumbers` say what it can be asked. */
function rulesOn(faces, tests, hasNumbers) {
  const filter = text`${pick("k", "d")}${tests}`;
  const reading = hasNumbers ? weighted([3, KEEP], [2, filter], [1, pick("min2", "max1")]) : filter;
  const rolling = text`${pick("ro", "rr", "!o")}${tests}`;
  const dice = weighted(
    [3, text`${pick(1, 2, 3)}d{${faces}}`],
    [2, text`2d{${faces}}${several(fc.oneof(rolling, reading), "", 1, 2)}`],
    [1, text`${pick(2, 3)}d{${faces}}u${several(fc.oneof(rolling, reading), "", 0, 1)}`],
    [1, text`{1d{${faces}}+1d{${faces}}}${reading}${several(rolling, "", 0, 1)}`],
  );
  const steps = weighted(
    [3, text`let p = ${dice}; let q = ${fc.oneof(dice, text`{${faces}}`)}; let r = q`],
    [1, text`let r = {${faces}}; let p = draw ${pick(0, 1, 2)} from r; let q = draw ${pick(1, 1, 2)} from r`],
    [1, text`let r = {${faces}}; let p = draw 1 from r; let x = draw 1 from r; let q = draw 1 from r`],
    [1, text`let r = {${faces}}; let x = draw 1 from r; let p = draw 2 from {r}; let q = draw 1 from {r}`],
  );
  const rows = Object.entries(FUNCTIONS).filter(
    ([, row]) => row.takes === "pool" && (hasNumbers || row.takesWords),
  );
  const calls = (part, wanted) =>
    fc.oneof(
      ...rows
        .filter(([, row]) => wanted(row))
        .map(([name, { arity }]) => text`${pick(name)}(${several(part, ", ", arity[0], arity[0])})`),
    );
  const name = pick("p", "p", "q", "r");
  const around = (part) =>
    weighted(
      [4, part],
      [2, text`{${part}}${reading}`],
      [1, text`{${part} + ${name}}`],
      [2, calls(part, ({ holds }) => holds === "faces" || holds === "values")],
      [1, text`{c for c in ${name} if {c}count${tests} > 0}`],
    );
  const pool = around(around(name));
  const things = hasNumbers ? pick("sets of", "runs of") : pick("sets of");
  const numbers = fc.oneof(
    calls(pool, ({ holds }) => holds === "numbers"),
    text`{${hasNumbers ? pick("t+0", "size(t)") : pick("size(t)")} for t in ${things} (${pool}) if size(t) >= ${pick(1, 2)}}`,
    text`{t count${tests} for t in sets of (${pool})}`,
  );
  const question = weighted(
    [3, text`{${pool}}count${tests}`],
    [1, calls(pool, ({ gives }) => gives === "number")],
    [2, text`{${numbers}}${fc.oneof(KEEP, text`count${COMPARED}`)}`],
    [hasNumbers ? 3 : 0, text`{${pool}}`],
    [hasNumbers ? 1 : 0, text`{${pool}}kh1 > 1`],
  );
  const answers = fc.array(question, { minLength: 1, maxLength: 3 });
  return text`${steps}; ${answers.map((all) => all.map((each, index) => `${30 ** index}*(${each})`).join(" + "))}`;
}

export const cardRules = weighted(
  [1, rulesOn(NUMBERS, COMPARED, true)],
  [3, rulesOn(CARDS, fc.oneof(SYMBOL, COMPARED), true)],
  [1, rulesOn(WORDS, SYMBOL, false)],
);

/** Dice with symbols whose chains have no end. */
export const endlessCardRules = text`let p = ${pick(1, 2)}d{${CARDS}}${pick("!", "!!", "!p")}${pick("", '="b"')}${fc.oneof(pick(""), KEEP)}; ${pick("p+0", 'p count="a"', 'p + 30*(p count="b")', "sets(p) kh1", "p count>=3")}`;
