// Generated rules, small enough to roll in every possible way. Each part is made for a type and for the names
// in sight, so that nearly all are valid.
import fc from "fast-check";
import { pick, several, text } from "./text.js";

export const ruleVariables = { two: 2, die: "1d2", hand: "2d2", square: "(let s = 1d2; s*s)" };

const WORDS = ['"x"', '"y"', '"z"'];
const TYPES = ["pool", "number", "pool", "number", "pool", "word", "symbols"];
// Past so many ways to roll, a rule takes no more dice.
const MOST_WAYS = 60;

/** Writes one rule from a list of choices. The first option is always the simplest, so that rules shrink. */
class Writer {
  #choices;
  #endless;
  #names = [];
  #recipes = [];
  #made = 0;
  #ways = 1;
  #repeats = 1;

  constructor(choices, endless) {
    this.#choices = [...choices];
    this.#endless = endless;
  }

  rule() {
    const steps = this.#some(this.#pick(1, 0, 1, 2, 2, 3), () => this.#step(2, true));
    const result = () => this.#value(this.#pick("number", "number", "number", ...TYPES), 3);
    const results = this.#some(this.#pick(1, 1, 1, 1, 2, 3), (place) => `r${place}: ${result()}`);
    return [...steps, ...results].join("; ");
  }

  #pick(...options) {
    const option = options[(this.#choices.shift() ?? 0) % options.length];
    return typeof option === "function" ? option() : option;
  }

  #some(count, make) {
    return Array.from({ length: count }, (_, place) => make(place));
  }

  #value(type, depth) {
    const inner = depth - 1;
    const own = { number: this.#number, pool: this.#pool, word: this.#word, symbols: this.#symbols }[type];
    const plain = () => own.call(this, depth);
    if (depth <= 0) return plain();
    const branch = () => `if ${this.#check(inner)} then ${this.#value(type, inner)} else`;
    return this.#pick(
      ...Array(7).fill(plain),
      () => `(${this.#some(this.#pick(1, 1, 2), branch).join(" ")} ${this.#value(type, inner)})`,
      () => this.#scoped(() => `(${this.#step(inner)}; ${this.#value(type, inner)})`),
      () => this.#call(type, inner) ?? plain(),
    );
  }

  #scoped(write, names = this.#names) {
    const outer = this.#names;
    this.#names = [...names];
    const text = write();
    this.#names = outer;
    return text;
  }

  /** Counts the dice of a part that is rolled several times. */
  #repeated(times, write) {
    this.#repeats *= times;
    const text = write();
    this.#repeats /= times;
    return text;
  }

  #rolls(ways, text, otherwise) {
    if (this.#ways * ways ** (this.#repeats - 1) > MOST_WAYS) return otherwise;
    this.#ways *= ways ** this.#repeats;
    return text;
  }

  #named(type, otherwise) {
    const names = this.#names.filter((each) => each.type === type).map(({ name }) => name);
    return names.length === 0 ? otherwise() : this.#pick(...names, ...names, ...names, ...names, otherwise);
  }

  #declare(type) {
    const name = `n${this.#made++}`;
    this.#names.push({ name, type });
    return name;
  }

  #let(depth, type = this.#pick(...TYPES)) {
    const value = this.#value(type, this.#pick(0, 1, depth));
    return `let ${this.#declare(type)} = ${type === "number" ? "0+" : ""}${value}`;
  }

  #step(depth, outermost = false) {
    const name = () => this.#let(depth);
    return this.#pick(name, name, name, name, outermost ? () => this.#define() : name, () =>
      this.#loop(depth),
    );
  }

  #define() {
    const takes = this.#some(this.#pick(1, 0, 2), () => this.#pick(...TYPES));
    const [name, gives, before] = [`f${this.#made++}x`, this.#pick("number", ...TYPES), this.#ways];
    const text = this.#scoped(
      () =>
        `define ${name}(${takes.map((type) => this.#declare(type)).join(", ")}) = ${this.#value(gives, 2)}`,
      [],
    );
    this.#recipes.push({ name, takes, gives, ways: this.#ways / before });
    this.#ways = before;
    const call = this.#call(gives, 1);
    return call ? `${text}; let ${this.#declare(gives)} = ${gives === "number" ? "0+" : ""}${call}` : text;
  }

  #call(type, depth) {
    const fitting = this.#recipes.filter(({ gives }) => gives === type);
    if (fitting.length === 0) return undefined;
    const { name, takes, ways } = this.#pick(...fitting);
    const call = () => `${name}(${takes.map((each) => this.#value(each, depth)).join(", ")})`;
    return this.#rolls(ways, call, undefined)?.();
  }

  /** A counter, which no step sets, ends the loop. In an endless rule a die may end it. */
  #loop(depth) {
    const own = this.#let(0);
    const [counter, rounds] = [`c${this.#made++}`, this.#pick(2, 1, 2, 3)];
    const set = () => {
      const { name, type } = this.#pick(...settable);
      return `set ${name} = ${this.#value(type, this.#pick(1, 2))}`;
    };
    const settable = this.#names.filter(({ name }) => name.startsWith("n")).toReversed();
    this.#names.push({ name: counter, type: "number" });
    return this.#repeated(rounds, () => {
      const steps = this.#scoped(() => [
        ...this.#some(this.#pick(0, 0, 1), () => (depth > 0 ? this.#step(depth - 1) : this.#let(0))),
        ...this.#some(this.#pick(1, 1, 2), set),
        `set ${counter} = ${this.#pick(`${counter}+1`, `${counter}+1`, this.#endless ? "1d3" : `${counter}+1`)}`,
      ]);
      const counted = `${counter} >= ${rounds}`;
      const ends = this.#endless ? this.#pick("1d3 > 1", counted) : counted;
      const until = this.#pick(ends, () => `${ends} or ${this.#check(1)}`);
      return `${own}; let ${counter} = 0; repeat (${steps.join("; ")}) until ${until}`;
    });
  }

  #small() {
    const computed = () => `(${this.#value("number", 0)})`;
    return this.#pick(1, 2, 1, 2, 3, 0, computed, computed);
  }

  #test() {
    return `${this.#pick("=", ">=", "<", ">")}${this.#small()}`;
  }

  #check(depth) {
    const [number, check] = [() => this.#value("number", depth - 1), () => this.#check(depth - 1)];
    const compare = () =>
      `(0+${number()} ${this.#pick(">=", "==", "<", "!=", ">", "<=")} ${this.#pick(2, 1, 3, number)})`;
    if (depth <= 0) return compare();
    return this.#pick(
      compare,
      compare,
      compare,
      number,
      () => `(${check()} ${this.#pick("and", "or")} ${check()})`,
      () => `(not ${check()})`,
      () => `(${this.#value("word", depth - 1)} ${this.#pick("==", "!=")} ${this.#value("word", 0)})`,
    );
  }

  #number(depth) {
    const [number, pool] = [() => this.#value("number", depth - 1), () => this.#value("pool", depth - 1)];
    const held = () => this.#held(depth - 1);
    const count = () => `({${held()}}count${this.#test()}${this.#pick("", "", () => `f${this.#test()}`)})`;
    const fixed = () =>
      this.#pick(1, 2, 0, "@two", () => this.#rolls(2, this.#pick("1d2", "@die", "@square"), 3));
    if (depth <= 0) return this.#named("number", () => this.#named("pool", fixed));
    return this.#pick(
      () => this.#number(0),
      pool,
      pool,
      count,
      count,
      () => `(${number()}${this.#pick("+", "-", "*")}${number()})`,
      () => `(${number()}+${number()}${this.#pick("+", "-")}${number()})`,
      () => `(${number()}*10+${number()})`,
      () => this.#pick(`(6/${number()})`, `(${number()}/2)`, "(1d2/(@two-2))", "(1+@missing)", "1", "2"),
      () => `${this.#pick("min", "max", "max", "mod")}(${number()}, ${number()})`,
      () => this.#check(depth),
      () => `size(${this.#value(this.#pick("pool", "pool", "symbols"), depth - 1)})`,
      () => `beats(${pool()}, ${pool()})`,
      () => `({${this.#value("symbols", depth - 1)}}count="x"${this.#pick("", 'f="y"')})`,
    );
  }

  #reading() {
    return this.#pick(
      () => `${this.#pick("kh", "kl", "dh", "dl")}${this.#small()}`,
      () => `${this.#pick("kh", "kl", "dh", "dl")}1`,
      () => `${this.#pick("k", "d")}${this.#test()}`,
      () => `${this.#pick("min", "max")}${this.#small()}`,
    );
  }

  #dice() {
    const count = this.#pick(2, 1, 3, 2, 3, 4, () => `(min(${this.#value("number", 0)}, 2))`);
    const [sides, faces] = this.#pick(
      [2, 2],
      [3, 3],
      [3, 3],
      [4, 4],
      ["F", 3],
      ["{1,1,4}", 3],
      ["(1d2+1)", 4],
    );
    const endless = this.#endless ? ["!", "!!", "!p", "rr1"] : [];
    const modifier = this.#pick(
      "",
      "",
      "",
      "",
      "u",
      "ro1",
      "!o",
      "ukh1",
      "uro1",
      () => this.#reading(),
      ...endless,
    );
    const ways = faces ** (Number(count) || 2) * (modifier.includes("o") ? 2 : 1);
    return this.#rolls(ways, `${count}d${sides}${modifier}`, this.#pick("2d1", "{1, 2, 2}", "{3, 1}", "0d4"));
  }

  /** Braces without commas take a group only through a name. */
  #held(depth) {
    const [pool, name] = [this.#value("pool", depth), `g${this.#made++}`];
    return /^\(*\{.*,| times |^@/.test(pool) ? `(let ${name} = ${pool}; ${name})` : pool;
  }

  #pool(depth) {
    const [number, pool] = [() => this.#value("number", depth - 1), () => this.#value("pool", depth - 1)];
    const held = () => this.#held(depth - 1);
    const times = () =>
      `${this.#pick(2, 2, () => `(min(${this.#number(0)}, 2))`)} times 0+${this.#repeated(2, number)}`;
    if (depth <= 0)
      return this.#named("pool", () =>
        this.#pick(
          () => this.#dice(),
          () => this.#dice(),
          "@hand",
        ),
      );
    return this.#pick(
      () => this.#pool(0),
      () => this.#pool(0),
      () => `({${held()}}${this.#reading()})`,
      () => `({${held()}}${this.#reading()}${this.#reading()})`,
      () => `({${held()} + ${held()}}${this.#pick("", () => this.#reading())})`,
      () => `({${number()}, ${this.#pick(number, number, times)}}${this.#pick("", "kh1", "dl1")})`,
      () => `(${times()})`,
      () => `${this.#pick("unique", "sets", "runs", "alike")}(${pool()})`,
      () => `${this.#pick("unique", "sets", "runs", "alike")}(${pool()})`,
      () => `${this.#pick("cancel", "without")}(${pool()}, ${pool()})`,
    );
  }

  #word() {
    const word = () => this.#pick(...WORDS);
    return this.#named("word", () => this.#pick(word, () => this.#rolls(2, '1d{"y", "x"}', word())));
  }

  #symbols(depth) {
    const count = () => this.#pick(2, 1, "(1d2)");
    const dice = () => this.#rolls(6, `${count()}d{"", "x, x", "x, y"}`, '2d{"x, y"}');
    const named = () => this.#named("symbols", dice);
    return depth <= 0
      ? named()
      : this.#pick(named, () => `{${named()} + ${this.#value("symbols", depth - 1)}}`);
  }
}

function rules(endless) {
  const choices = fc.array(fc.noBias(fc.nat(5039)), { minLength: 0, maxLength: 400, size: "max" });
  return fc.noBias(choices).map((list) => new Writer(list, endless).rule());
}

export const finiteRules = rules(false);
/** These may explode, and may loop without bound. */
export const endlessRules = rules(true);

const dice = text`${pick(1, 1, 2)}d${pick(2, 3, 4, 5, "F", "{1,1,3}")}${pick("", "", "", "", "", "!", "!!", "!p", "!o", "d=2", "ro1")}`;
const pool = pick("p", "p", "p", "q", "{p+q}", "{p+p}");
const question = fc.oneof(
  text`(${pool} ${pick("", "", "kh1", "kh2", "kl1", "dh1", "dl1", "k>1", "max2")}${pick("", "count>=2", "count=1", "count>2f=1")})`,
  text`${pick("size", "sets", "runs", "unique", "alike")}(${pool})`,
  text`${pick("beats", "beats", "cancel")}(${pool}, ${pool})`,
  text`(${pool} count${pick("=1", ">1", "<3")})`,
);

/** Several questions about unlike dice, each with its own digits in the result. */
export const poolRules = text`let p = {${several(dice, "+", 1, 3)}}; let q = ${dice}; ${several(
  question,
  ")*100+",
  1,
  3,
).map((all) => "(".repeat(all.split("*100").length - 1) + all)}`;

const moved = pick("a", "a", "a+5", "7-a", "a*3", "a*-0.5", "a/4", "max(a, 50)", "(a-20)*2+1", "a*a", "b");
const check = text`(${moved} ${pick("<", "<=", "==", "!=", ">", ">=")} ${pick(-30, 0, 1, 7.5, 25, 50, 51, 103, 300)})`;

/** A die that is large enough to be taken by ranges where it is only compared. */
export const largeDieRules = text`let a = 1d103${pick("", "", "kh1", "min9")}; let b = if a > 60 then a else 1d2; ${several(
  fc.oneof(check, check, text`(if ${moved} then ${check} else 2)`),
  "*3+",
  1,
  3,
)}`;
