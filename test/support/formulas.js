// Generated formulas, small enough to roll in every possible way.
import { pick, several, text, weighted } from "./text.js";

const small = weighted([12, pick(1, 2, 3, 2, 1, 0, 4)], [1, pick("(1d2)", "(@two)")]);
const test = text`${pick("=", "=", ">", ">=", "<", "<=")}${weighted([12, pick(1, 2, 3, 4)], [1, pick(-1, 2.5, "(1d2+1)")])}`;
const maybeTest = weighted([1, pick("")], [1, test]);

const keep = weighted(
  [5, text`${pick("kh", "kl", "dh", "dl")}${small}`],
  [1, text`${pick("k", "d")}${test}`],
);
const finite = weighted(
  [5, keep],
  [2, text`ro${maybeTest}`],
  [2, text`${pick("min", "max")}${small}`],
  [1, text`!o${maybeTest}`],
  [1, pick("sa", "sd", "crit", "fumble<3")],
);
const endless = text`${pick("rr", "!", "!!", "!p")}${weighted([3, pick("")], [1, pick("1", "=2", "<2", ">=4")])}`;
const count = weighted([4, pick("")], [1, text`count${test}`], [1, text`count${test}f${test}`]);

function grammar(modifier, dice) {
  const modified = text`${dice}${several(modifier, "", 0, 4)}`;
  const member = text`${dice}${several(modifier, "", 0, 1)}${pick("", "", "[fire]")}`;
  const pool = text`{${several(member, "+", 1, 2)}}${several(modifier, "", 1, 3)}`;
  const value = pick("1", "3", "0.5", "@two", "1d2", "1d3", "1dF");
  const item = weighted([2, member], [1, text`${member}${pick("+", "-", "/")}2`], [1, value]);
  const group = text`{${several(item, ", ", 2, 3)}}${several(keep, "", 0, 2)}`;
  const term = text`${weighted([5, modified], [4, pool], [1, text`{${pool}+1d2}${modifier}`], [2, group])}${count}`;
  return weighted(
    [8, term],
    [2, text`${pick("", "-")}${term}${pick("+", "-", "*", "/", "%", " + ")}${value}`],
    [1, text`${pick("floor", "ceil", "round", "trunc", "abs")}((${term}-3)/2)`],
    [1, text`${pick("min", "max", "mod")}(${term}, ${value})`],
    [1, text`(${term}) ${pick(">", ">=", "<", "<=", "==", "!=")} ${value}`],
    [1, text`(${term})**${pick("2", "1d2", "-1")}`],
  );
}

const sides = pick(2, 3, 3, 4, 4, "F", "{1,1,4}", "{0,2,50}", "(1d2+1)");
export const finiteFormulas = grammar(finite, text`${pick(1, 2, 2, 3, 3, 4, 0, "(1d2)")}d${sides}`);
export const endlessFormulas = grammar(
  weighted([3, finite], [2, endless]),
  text`${pick(1, 1, 2, 2, 3)}d${sides}`,
);

export const variables = { two: 2 };

/** Text that is nearly notation, in any dialect. */
export const nearlyFormulas = several(
  weighted(
    [
      6,
      pick(
        "1d6",
        "2d4",
        "3d6",
        "d20",
        "4dF",
        "d%",
        "0d0",
        "1",
        "2",
        "3",
        "6",
        "0",
        "1.5",
        "99999999999999999",
      ),
    ],
    [
      6,
      pick(
        ..."kh kl k d dh dl r ro rr ! !! !p !o x xo e p pl mi min max count f cs cf df ms s sd crit m".split(
          " ",
        ),
      ),
    ],
    [
      5,
      pick(
        ..."+ - * / // % ** > < = >= != ( ) { } , [a] [ ] [[ ]] # @two @{two} ?{a|2} floor( . ² − ≥ ≠ ２".split(
          " ",
        ),
        " ",
        " ",
        "\u200b",
      ),
    ],
  ),
  "",
  1,
  8,
);

const dialectDice = text`${pick("", 1, 2, 3)}d${pick(3, 4, 6)}`;
const number = pick(1, 2, 3, 4);
const face = text`${pick("", "", "<", ">")}${number}`;

function dialectGrammar(modifier, ...others) {
  const term = text`${dialectDice}${several(modifier, "", 0, 3)}`;
  const whole = weighted([3, term], ...others.map((other) => [1, other(term)]));
  return text`${whole}${pick("", "", "+2", " - 1d4", "/2", "%3", "[fire]*2", " # to hit")}`;
}

export const dialectFormulas = {
  roll20: dialectGrammar(
    weighted(
      [2, text`${pick("r", "ro", "!", "!!", "!p", "cs", "cf")}${weighted([1, pick("")], [1, face])}`],
      [2, text`${pick("k", "kl", "d", "dh")}${number}`],
      [1, pick(">3", "<2", ">3f1", "s")],
    ),
    (term) =>
      text`{${term}${pick("+", "-")}${pick(1, 0.5, "@{two}", "1d4")}}${pick(">3", ">4f<2", "k1", "")}`,
    (term) => text`{${term},${term}}${pick("k1", ">4", "d1")}`,
    (term) => text`${pick("[[1d2]]", "(1d4/2)", "0d0+1")}d3+${term}`,
  ),
  foundry: dialectGrammar(
    weighted(
      [2, text`${pick("r", "rr", "x", "xo")}${weighted([1, pick("")], [1, face])}`],
      [2, text`${pick("k", "kl", "d", "dh", "min", "max")}${number}`],
      [1, text`${pick("cs", "cf", "ms", "cs>=3df")}${face}`],
    ),
    (term) => text`{${term}${pick("", "+1", ",1d4")}}${pick("kh", "cs>=4", "")}`,
  ),
  avrae: dialectGrammar(
    weighted(
      [2, text`${pick("ro", "rr", "e", "k", "p")}${face}`],
      [2, text`${pick("kh", "kl", "ph", "pl", "mi", "ma")}${number}`],
    ),
    (term) => text`(${term}${pick("", ",", ",1d4", "+1")})${pick("kh1", "p1", "", "ro1")}`,
    (term) => text`${term}${pick("//", ">", "!=", "==", "*0.5+")}${number}`,
    () => pick("d%", "d%kh1", "d%e90", "d%ro0"),
  ),
};
