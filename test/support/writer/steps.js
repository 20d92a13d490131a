// Steps, and whole rules.
import { check, few, question, recipeCall, source, taking, value } from "./values.js";
import { Writer } from "./writer.js";

/** `names` are in sight from the start, each as `{ name, type }`. */
export function writeRule(picks, { names = [], oneNumber = false, ...allowed }) {
  const w = new Writer(picks, allowed);
  w.step = (depth) => step(w, depth, "value");
  w.names.push(...names);
  const steps = w.some(w.pick(1, 0, 1, 2, 2, 3), () => step(w, 2, "text"));
  if (oneNumber) return [...steps, `floor(${result(w, "number")})`].join("; ");
  if (w.choices)
    steps.push(
      choice(w, 1),
      ...w.some(w.pick(0, 1, 1, 2), () => step(w, 2, "text")),
      `aim ${w.pick("high", "low")} floor(${result(w, "number")})`,
    );
  const results = w.some(
    w.choices ? w.pick(0, 1, 2) : w.pick(1, 1, 1, 2, 3),
    () => `${w.fresh("r")}x: ${result(w)}`,
  );
  return [...steps, ...results].join("; ");
}

/** One round of a loop that can come back to a state. The state is `row`, from 0 to 2, and `column`, 0 or 1. */
export function writeRound(picks, allowed) {
  const w = new Writer(picks, allowed);
  w.step = (depth) => step(w, depth, "value");
  w.names.push(...["column", "row"].map((name) => ({ name, type: "number", settable: true })));
  const move = (name, size) => `set ${name} = mod(floor(${w.pick(`${name}+`, "")}${probe(w)}), ${size})`;
  const [die, sides] = [w.declare("pool"), w.pick(2, 3)];
  w.ways *= sides;
  const steps = [`let ${die} = 1d${sides}`, ...w.some(w.pick(0, 1, 2), () => step(w, 1, "inner"))];
  if (w.choices) steps.splice(w.pick(steps.length, 0), 0, `choose pick from {${w.pick("0, 1", "2, 0, 1")}}`);
  steps.push(move("column", 2), move("row", 3), `set row = mod(row+${die}${w.choices ? "*pick" : ""}, 3)`);
  const until = w.pick(
    "row == 2",
    "row == 2 and column == 1",
    () => `${die} == 1 and ${check(w, 0)} or 1d3 == 1`,
    "row == 0 or 1d4 == 1",
  );
  return { steps: steps.join("; "), until, aim: w.choices && w.pick("high", "low") };
}

/** Several questions about the names in sight, each with its own digits, so that it shows how they hang together. */
function probe(w) {
  const ask = () => {
    const { name, type } = w.pick(w.names.at(-1), w.names.at(-1), () => w.pick(...w.names));
    return question(w, type, () => name);
  };
  return w.names.length === 0
    ? value(w, "number", 2)
    : w.some(w.pick(1, 2, 2, 3), (index) => `${7 ** index}*${ask()}`).join("+");
}

function result(w, type = w.pick("number", "number", "number", () => w.type())) {
  return type === "number"
    ? w.pick(
        () => probe(w),
        () => value(w, type, 3),
      )
    : value(w, type, 2);
}

/** `where` is "text" among the text's own steps, "inner" in its loops and `if` steps, and "value" in a value's brackets. */
function step(w, depth, where) {
  const name = () => letStep(w, depth);
  const inner = where === "text" ? "inner" : where;
  const nested =
    depth > 0
      ? [
          () => loop(w, depth - 1, inner),
          ...w.inGames(
            () => loop(w, depth - 1, inner),
            () => ifStep(w, depth - 1, inner),
          ),
        ]
      : [];
  const given = () =>
    `given ${w.pick(
      () => `${probe(w)} != 1`,
      () => check(w, 1),
    )}`;
  return w.pick(
    name,
    name,
    () => builtUp(w),
    () => builtUp(w),
    ...nested,
    ...w.inGames(
      () => setStep(w),
      () => drawStep(w),
      () => drawStep(w),
    ),
    ...(where === "text" ? [() => define(w), ...w.inGames(() => `${w.fresh("r")}x: ${result(w)}`)] : []),
    ...(where === "text" && w.games && !w.choices ? [given] : []),
    ...(where !== "value" && w.choices ? Array(2).fill(() => choice(w, depth - 1)) : []),
  );
}

/** Names one or two new rolls, and then a value that is made of them. */
function builtUp(w) {
  const rolled = () => {
    const type = w.pick("number", "number", () => w.type());
    return naming(
      w,
      type,
      w.scoped(() => value(w, type, 0), []),
    );
  };
  const parts = w.some(w.pick(1, 2), rolled);
  const type = w.pick("pool", () => w.type());
  return [
    ...parts,
    naming(
      w,
      type,
      w.scoped(() => value(w, type, 1), w.names.slice(-parts.length)),
    ),
  ].join("; ");
}

function letStep(w, depth, type = w.type()) {
  return naming(w, type, value(w, type, w.pick(0, 1, 1, depth)));
}

function naming(w, type, given) {
  // A name that starts as dice can be set to a number only where nothing asks about its dice.
  return `let ${w.declare(type)} = ${type === "number" && (!w.games || w.pick(true, false)) ? "0+" : ""}${given}`;
}

function setStep(w) {
  const settable = w.names.filter((each) => each.settable).toReversed();
  if (settable.length === 0) return letStep(w, 0);
  const { name, type } = w.pick(...settable);
  const grown = { number: () => `${name}+${value(w, type, 1)}` }[type] ?? (() => value(w, type, 1));
  return `set ${name} = ${w.pick(() => value(w, type, w.pick(1, 2)), grown)}`;
}

/** The cards leave a name, which is made first if there is none. */
function drawStep(w) {
  const decks = () =>
    w.names.filter(({ type, settable }) => settable && ["pool", "cards", "symbols"].includes(type));
  const made = decks().length === 0 ? `${letStep(w, 0, w.pick("pool", "cards", "symbols"))}; ` : "";
  const { name, type } = w.pick(...decks());
  const count = w.rolls(
    4,
    w.pick(`(min(size(${name}), 1))`, 1, 2, 1, () => few(w)),
    0,
  );
  const draw = `draw ${count} from ${name}`;
  const again = () => `set ${w.pick(...decks().filter((each) => each.type === type)).name} = ${draw}`;
  const back = (hand = w.declare(type)) =>
    `let ${hand} = ${draw}; set ${name} = {${name} + ${hand}${type === "symbols" ? "" : w.pick("", " kh1")}}`;
  return made + w.pick(...Array(4).fill(() => `let ${w.declare(type)} = ${draw}`), again, back);
}

function choice(w, depth) {
  const list = () => w.pick(["{1, 2}", "pool"], ['{"y", "x"}', "face"], ["{2, 0, 2, 1}", "pool"]);
  const [from, thing] = w.pick(list, () =>
    source(w, w.pick("pool", "pool", "cards", "symbols"), Math.max(depth, 0)),
  );
  if (!w.rolls(2, true, w.ways < 1000)) return letStep(w, 0);
  const name = w.declare(thing, false);
  const filter = w.unrolled(() =>
    w.pick(
      "",
      "",
      "",
      () => ` if ${question(w, thing, () => name)} != 1`,
      () => ` if size(${name}) < 2 or ${check(w, 0)}`,
    ),
  );
  return `choose ${name} from ${from}${filter}`;
}

function define(w) {
  const takes = w.some(w.pick(1, 0, 2), () => w.type());
  const [name, gives, before] = [`${w.fresh("f")}x`, w.pick("number", "number", () => w.type()), w.ways];
  const text = w.scoped(() => {
    const parameters = takes.map((type) => w.declare(type, false));
    return `define ${name}(${parameters.join(", ")}) = ${result(w, gives)}`;
  }, []);
  w.recipes.push({ name, parameters: takes, gives, ways: w.ways / before });
  w.ways = before;
  const call = recipeCall(w, gives, 1);
  return call ? `${text}; let ${w.declare(gives)} = ${gives === "number" ? "0+" : ""}${call}` : text;
}

function body(w, depth, where) {
  return [
    ...w.some(w.pick(0, 1, 1, 2), () => step(w, depth, where)),
    ...w.some(w.pick(1, 1, 2), () => setStep(w)),
  ].join("; ");
}

function ifStep(w, depth, where) {
  const own = letStep(w, 0);
  const steps = () => `(${w.scoped(() => body(w, depth, where))})`;
  const branches = w.some(w.pick(1, 1, 2), () => `if ${check(w, 1)} then ${steps()}`);
  return `${own}; ${[...branches, ...w.some(w.pick(0, 1), steps)].join(" else ")}`;
}

function loop(w, depth, where) {
  const own = letStep(w, 0);
  const rounds = w.pick(2, 1, 2, 3);
  const steps = () => w.scoped(() => body(w, depth, where));
  const counted = () => countedLoop(w, rounds, () => body(w, depth, where));
  const times = () => `repeat ${w.pick(rounds, () => few(w))} times (${w.repeated(rounds, steps)})`;
  const over = () => w.scoped(() => taking(w, undefined, depth, (head) => `repeat for ${head} (${steps()})`));
  return `${own}; ${w.pick(counted, ...w.inGames(times, over, over))}`;
}

/** A counter, which no other step sets, ends the loop. In an endless rule a die may end it. */
function countedLoop(w, rounds, writeBody) {
  const counter = w.declare("number", false);
  const next = `set ${counter} = ${w.pick(`${counter}+1`, `${counter}+1`, w.endless ? "1d3" : `${counter}+1`)}`;
  const counted = `${counter} >= ${rounds}`;
  const ends = () => {
    const end = w.endless ? w.pick("1d3 > 1", counted) : counted;
    return w.pick(end, () => `${end} or ${w.fenced(() => check(w, 1))}`);
  };
  const until = () => `(${w.scoped(writeBody)}; ${next}) until ${ends()}`;
  const untilOwnNames = () => w.scoped(() => `(${writeBody()}; ${next}) until ${ends()}`);
  const whileNot = () => `while not (${ends()}) (${w.scoped(writeBody)}; ${next})`;
  return `let ${counter} = 0; repeat ${w.repeated(rounds, () => w.pick(until, ...w.inGames(untilOwnNames, whileNot)))}`;
}
