// Values of each type. Every place that takes a type is filled through `value`, so every kind of value reaches it.
import { FUNCTIONS } from "../../../src/rules/functions/index.js";

const callsThat = (takes, gives) =>
  Object.entries(FUNCTIONS).filter(([, row]) => row.takes === takes && row.gives === gives);

/** Whether a function takes a type of pool, and whether its own pool is then of that type. */
const takes = ({ takesWords }, type) => type !== "symbols" || takesWords;
const keeps = (row, type) =>
  takes(row, type) && { pool: true, cards: row.holds === "faces", symbols: row.holds !== "numbers" }[type];

const WRITERS = { number, pool, cards, word, symbol, symbols };

/** `w.step` writes a step, as brackets may hold some. */
export function value(w, type, depth) {
  const plain = () => WRITERS[type](w, depth);
  if (depth <= 0) return plain();
  const inner = () => value(w, type, depth - 1);
  const branch = () => `if ${check(w, depth - 1)} then ${inner()} else`;
  return w.pick(
    ...Array(9).fill(plain),
    () => `(${w.some(w.pick(1, 1, 2), branch).join(" ")} ${inner()})`,
    () => w.fenced(() => `(${w.step(depth - 1)}; ${inner()})`),
    () => recipeCall(w, type, depth - 1) ?? plain(),
    () => w.pick(plain, plain, () => `((${inner()})[tag])`),
    ...w.inGames(() => table(w, inner, depth - 1)),
  );
}

export function recipeCall(w, type, depth) {
  const fitting = w.recipes.filter(({ gives }) => gives === type);
  if (fitting.length === 0) return undefined;
  const { name, parameters, ways } = w.pick(...fitting);
  return w.rolls(
    ways,
    () => `${name}(${parameters.map((each) => value(w, each, depth)).join(", ")})`,
    undefined,
  )?.();
}

function table(w, row, depth) {
  const byNumber = () => [
    value(w, "number", depth),
    w.pick(["..1", "else"], ["..1", "2", "3.."], ["else", "2..3"], ["-1..2", "4", "else"]),
  ];
  const byWord = () => [
    value(w, "word", depth),
    w.pick(['"x"', "else"], ['"y"', '""', "else"], ['"x"', '"y"', '"z"']),
  ];
  const [subject, keys] = w.pick(byNumber, byNumber, byWord);
  return `(${subject} on {${keys.map((key) => `${key}: ${row()}`).join(", ")}})`;
}

function call(w, rows, argument) {
  const [name, { arity }] = w.pick(...rows);
  return `${name}(${w.some(Math.min(arity[0] + w.pick(0, 0, 0, 1), arity[1]), argument).join(", ")})`;
}

function small(w) {
  const computed = () => `(${value(w, "number", 0)})`;
  return w.pick(1, 2, 1, 2, 3, 0, computed, computed);
}

/** A whole number from 0 to 2. */
export function few(w, depth = 0) {
  return `(floor(min(abs(${value(w, "number", depth)}), 2)))`;
}

function test(w, type = "pool") {
  const byNumber = () => `${w.pick("=", ">=", "<", ">")}${small(w)}`;
  const bySymbol = () => `=${w.pick('"x"', '"y"', '"x"', ...w.inGames('""', () => `(${symbol(w)})`))}`;
  return type === "pool" ? byNumber() : type === "cards" ? w.pick(bySymbol, bySymbol, byNumber) : bySymbol();
}

export function check(w, depth) {
  const [number, inner] = [() => value(w, "number", depth - 1), () => check(w, depth - 1)];
  const compare = () =>
    `(0+${number()} ${w.pick(">=", "==", "<", "!=", ">", "<=")} ${w.pick(2, 1, 3, number)})`;
  const words = () => `(${value(w, "word", depth - 1)} ${w.pick("==", "!=")} ${value(w, "word", 0)})`;
  if (depth <= 0) return w.pick(compare, compare, compare, words);
  return w.pick(
    compare,
    compare,
    compare,
    number,
    words,
    () => `(${inner()} ${w.pick("and", "or")} ${inner()})`,
    () => `(not ${inner()})`,
  );
}

function poolType(w) {
  return w.pick("pool", "pool", "pool", "symbols", ...w.inGames("cards", "cards"));
}

/** A number that tells something of a value. `read` writes the value, once for each time that it is needed. */
export function question(w, type, read) {
  if (type === "number") return w.pick(read, () => `(0+${read()} ${w.pick(">", "==", "<=")} ${small(w)})`);
  if (["word", "symbol", "face"].includes(type)) return `(${read()} == ${w.pick('"x"', '"y"')})`;
  const held = () => inBraces(w, read());
  const count = () => `({${held()}}count${test(w, type)}${w.pick("", "", () => `f${test(w, type)}`)})`;
  const rows = callsThat("pool", "number");
  const asked = () =>
    call(
      w,
      rows.filter(([, row]) => takes(row, type)),
      read,
    );
  if (type === "symbols") return w.pick(count, count, asked, ...w.inGames(() => `(sets(${read()}) kh1)`));
  return w.pick(
    read,
    count,
    count,
    asked,
    () => `({${held()}}${reading(w, type)})`,
    () => `({${held()}}${w.pick("kh1", "kl1")})`,
  );
}

function number(w, depth) {
  const inner = () => value(w, "number", depth - 1);
  const rolled = () => w.rolls(3, w.pick("1d2", "(1d3+1)", "(1d2*2)", "@die", "@square"), 3);
  const fixed = () => w.pick(1, rolled, rolled, rolled, rolled, () => w.pick(2, 0, "@two"));
  if (depth <= 0) return w.named("number", () => w.named("pool", fixed));
  const ask = (type = poolType(w)) => question(w, type, () => value(w, type, depth - 1));
  return w.pick(
    () => number(w, 0),
    ask,
    ask,
    ask,
    ask,
    ask,
    () => `(${inner()}${w.pick("+", "-", "*")}${inner()})`,
    () => `(${inner()}+${inner()}${w.pick("+", "-")}${inner()})`,
    () => `(${inner()}*10+${inner()})`,
    () =>
      w.pick(
        () => `(-${inner()})`,
        () => `(${inner()}/2)`,
        () => `(${inner()}%2)`,
        () => `(6/${inner()})`,
        () => w.pick(1, 2, "(1d2/(@two-2))", "(1+@missing)"),
      ),
    () => call(w, callsThat("number", "number"), inner),
    () => `${w.pick("min", "max")}(${inner()}, ${inner()})`,
    () => check(w, depth),
  );
}

/** A modifier that a rolled pool takes. */
function reading(w, type) {
  const end = () => w.pick("kh", "kl", "dh", "dl");
  const filter = () => `${w.pick("k", "d")}${test(w, type)}`;
  if (type === "symbols") return filter();
  return w.pick(
    () => `${end()}1`,
    () => `${end()}${small(w)}`,
    filter,
    () => `${w.pick("min", "max")}${small(w)}`,
  );
}

/** Braces without commas take a group only through a name. */
function inBraces(w, pool) {
  const name = w.fresh("g");
  return /^\(*\{.*(?:,|\.\.| of | for )|^\(+(?:\{|\dd|\(floor)| times |^@/.test(pool)
    ? `(let ${name} = ${pool}; ${name})`
    : pool;
}

/** `lists` are the sides that it may have, each with its number of faces. */
function dice(w, type, lists, otherwise) {
  const count = w.pick(2, 1, 3, 2, 3, () => few(w));
  const [sides, faces] = w.pick(...lists);
  const face = { pool: "1", cards: w.games && w.pick('="x"', "1", '="y"'), symbols: '="y"' }[type];
  const adding =
    type === "symbols" ? [] : [`!!${type === "pool" ? "" : face}`, `!p${type === "pool" ? "" : face}`];
  const endless = w.endless ? [type === "pool" ? "!" : `!${face}`, `rr${face}`, ...adding] : [];
  const finite = [
    "u",
    `ro${face}`,
    type === "pool" ? "!o" : `!o${face}`,
    () => `u${reading(w, type)}`,
    `uro${face}`,
    () => reading(w, type),
  ];
  const modifier =
    type === "symbols" && !w.games ? "" : w.pick("", "", "", "", "", "", ...finite, ...endless);
  return w.rolls(
    faces ** (Number(count) || 2) * (modifier.includes("o") ? 2 : 1),
    `${count}d${sides}${modifier}`,
    otherwise,
  );
}

/** A number that a list may hold: it has no dice. */
function listed(w) {
  return w.pick(1, 2, "@two", () => w.unrolled(() => few(w)));
}

/** What any type of pool can be made by. */
function ofPools(w, type, depth) {
  const inner = () => value(w, type, depth - 1);
  const held = () => inBraces(w, inner());
  const rows = callsThat("pool", "pool");
  const joined = () =>
    `({${held()} + ${held()}}${type === "symbols" && !w.games ? "" : w.pick("", "", () => reading(w, type))})`;
  if (type === "symbols" && !w.games) return [joined];
  return [
    joined,
    () => `({${held()}}${reading(w, type)})`,
    () => `({${held()}}${reading(w, type)}${reading(w, type)})`,
    ...Array(type === "pool" ? 3 : 1).fill(() =>
      call(
        w,
        rows.filter(([, row]) => keeps(row, type)),
        inner,
      ),
    ),
    ...w.inGames(
      () => each(w, type, depth - 1),
      () => each(w, type, depth - 1),
      () => w.rolls(8, () => `(draw ${w.pick(1, 2, 1, () => few(w))} from ({${held()}}))`, inner)(),
    ),
  ];
}

/** `SOURCE` for a pool of a type, with the type of its things. */
export function source(w, type, depth) {
  const pool = `(${value(w, type, depth)})`.replace(/^\((\w+|\{[^{}]*\})\)$/, "$1");
  const sizes = () => w.pick("2 ", "", "1 ", "1..2 ", () => `${w.unrolled(() => few(w))} `);
  const one = [pool, type === "symbols" ? "face" : type];
  const runs = type === "symbols" ? [] : [[`runs of ${pool}`, "pool"]];
  return w.pick(one, one, one, [`sets of ${pool}`, type], () => [`any ${sizes()}of ${pool}`, type], ...runs);
}

/** Writes `NAME in SOURCE if C` with `write`, while NAME is in sight. */
export function taking(w, type, depth, write) {
  const [from, thing] = source(w, type ?? poolType(w), depth);
  const name = w.declare(thing, false);
  const about = () => question(w, thing, () => name);
  return w.repeated(3, () => {
    const filter = w.pick(
      "",
      "",
      () => ` if ${about()}`,
      () => ` if ${check(w, depth)}`,
    );
    return write(`${name} in ${from}${filter}`, name, thing);
  });
}

function each(w, type, depth) {
  const item = (name, thing) => {
    if (type === "pool")
      return w.pick(
        () => question(w, thing, () => name),
        () => value(w, "number", depth + 1),
      );
    if (type === "symbols")
      return thing === "face" ? w.pick(name, () => value(w, "word", depth + 1)) : value(w, "word", depth + 1);
    return thing === "cards"
      ? w.pick(name, `({${name}}kh1)`, () => `(if ${check(w, 0)} then ${name} else 1)`)
      : `({${inBraces(w, cards(w, 0))}}kl1)`;
  };
  const group = w.fenced(() =>
    taking(
      w,
      type === "pool" ? undefined : type,
      depth,
      (head, name, thing) => `{${item(name, thing)} for ${head}}`,
    ),
  );
  return `(${group}${w.pick("", "", "", ...(type === "symbols" ? [] : ["kh1", "dl1"]), () => `k${test(w, type)}`)})`;
}

function pool(w, depth) {
  const number = () => value(w, "number", depth - 1);
  const times = () => `${w.pick(2, 2, () => few(w))} times 0+${w.repeated(2, () => w.fenced(number))}`;
  const group = () =>
    `({${number()}, ${w.pick(number, number, number, times, ...w.inGames("1..2"))}}${w.pick("", "", "", "kh1", "dl1")})`;
  const lists = [
    [2, 2],
    [3, 3],
    [3, 3],
    [4, 4],
    ["F", 3],
    ["{1,1,4}", 3],
    ...w.inGames(["{0..2}", 3], ["{2 of 1, 3}", 3], ["{2 of -1..0}", 4], () => [
      `{1, ${listed(w)} of 2, 3..${listed(w)}}`,
      3,
    ]),
  ];
  const known = () =>
    w.pick(
      "{1, 2, 2}",
      "{3, 1}",
      ...w.inGames("{1..4}", "{1..0}", "{2 of 1..2}", () => `{3, ${listed(w)} of 1, 1..${listed(w)}}`),
    );
  const rolled = () =>
    w.pick(...Array(6).fill(() => dice(w, "pool", lists, known())), () =>
      w.rolls(8, w.pick("@hand", "2d(1d2+1)", "0d4"), known()),
    );
  if (depth <= 0) return w.named("pool", () => w.pick(rolled, rolled, rolled, group, ...w.inGames(known)));
  const ofOthers = () =>
    w.pick(
      () => `sets(${value(w, "symbols", depth - 1)})`,
      () => call(w, callsThat("pool", "pool"), () => value(w, "cards", depth - 1)),
    );
  return w.pick(
    () => pool(w, 0),
    () => pool(w, 0),
    group,
    group,
    () => `(${times()})`,
    ...ofPools(w, "pool", depth),
    ...w.inGames(ofOthers),
  );
}

function cards(w, depth) {
  const lists = [
    ['{1..2 "x", 2 "y"}', 3],
    ['{1, 1 "y", 3 "x, x"}', 3],
    ['{2 of 2 "x", 1 "x, y", -1 "y"}', 4],
  ];
  const known = () => w.pick('{1..2 "x", 2 "y"}', '{1..2 "y", 1..2 "x"}', '{2, 2 of 1 "x, y", 3 "x"}');
  const leaf = () =>
    w.named("cards", () =>
      w.pick(
        known,
        known,
        "@deck",
        () => w.rolls(3, "@dealt", known()),
        ...Array(4).fill(() => dice(w, "cards", lists, known())),
      ),
    );
  const mixed = () => `{${inBraces(w, leaf())} + ${inBraces(w, value(w, "pool", depth - 1))}}`;
  return depth <= 0 ? leaf() : w.pick(leaf, leaf, mixed, ...ofPools(w, "cards", depth));
}

function symbols(w, depth) {
  const lists = [
    ['{"", "x, x", "x, y"}', 3],
    ...w.inGames(['{2 of "x", "y", ""}', 4], ['{"y", "x", ""}', 3]),
  ];
  const known = () => (w.games ? w.pick('{2 of "x", "y", ""}', '{"y", "", "x, y"}') : '2d{"x, y"}');
  const leaf = () =>
    w.named("symbols", () => w.pick(() => dice(w, "symbols", lists, known()), ...w.inGames(known)));
  return depth <= 0 ? leaf() : w.pick(leaf, leaf, ...ofPools(w, "symbols", depth));
}

function symbol(w) {
  return w.named("symbol", () =>
    w.pick('"x"', '"y"', () => w.rolls(2, w.pick('1d{"y", "x"}', ...w.inGames("@coin")), '"y"')),
  );
}

function word(w, depth) {
  const rolled = (text) => () => w.rolls(3, text, '"z"');
  const leaf = () =>
    w.named("word", () =>
      w.pick('"x"', '"y"', '"z"', rolled('1d{"y", "x"}'), ...w.inGames(rolled('1d{2 of "x", ""}ro="x"'))),
    );
  const drawn = () =>
    w.rolls(3, () => `(draw 1 from ({${inBraces(w, value(w, "symbols", depth - 1))}}))`, leaf)();
  return depth <= 0 ? leaf() : w.pick(leaf, leaf, ...w.inGames(drawn));
}
