// What each operator makes of numbers, sequences and dice.
import { DiceError } from "../core/errors.js";
import type { Comparison } from "../core/exact.js";
import { Faces, mixedOver, sumOf } from "./cases.js";
import { COST } from "./meter.js";
import type { Arithmetic, Infix, Prefix } from "./reading/syntax.js";
import type { State } from "./state.js";
import {
  type Die,
  EMPTY,
  exactly,
  isEmptyDie,
  isSequence,
  Pool,
  type Sequence,
  type Value,
} from "./values.js";

export const ON_NUMBERS: Readonly<Record<Arithmetic | Comparison, (a: number, b: number) => number>> = {
  "+": (a, b) => exactly(a + b),
  "-": (a, b) => exactly(a - b),
  "*": (a, b) => exactly(a * b),
  // Taking the remainder off first leaves nothing to be rounded.
  "/": (a, b) => (b === 0 ? 0 : (a - (a % b)) / b + 0),
  "^": raised,
  "&": (a, b) => (a !== 0 && b !== 0 ? 1 : 0),
  "|": (a, b) => (a !== 0 || b !== 0 ? 1 : 0),
  "=": (a, b) => (a === b ? 1 : 0),
  "!=": (a, b) => (a !== b ? 1 : 0),
  "<": (a, b) => (a < b ? 1 : 0),
  "<=": (a, b) => (a <= b ? 1 : 0),
  ">": (a, b) => (a > b ? 1 : 0),
  ">=": (a, b) => (a >= b ? 1 : 0),
};

/** By multiplying, as `**` may round. A negative power is cut toward zero. */
function raised(base: number, exponent: number): number {
  if (base === 0 && exponent < 0)
    throw quirk("0 to a negative power has no value, and AnyDice gives a huge negative number for it.");
  if (Math.abs(base) <= 1) return exponent === 0 ? 1 : exponent % 2 === 0 ? base * base : base;
  let result = exponent < 0 ? 0 : 1;
  for (let done = 0; done < exponent; done++) result = exactly(result * base);
  return result;
}

/** Something that AnyDice gets wrong. No answer could be both right and the same as its own. */
function quirk(message: string): DiceError {
  return new DiceError("UNSUPPORTED", message);
}

export function infix(a: Value, operator: Infix, b: Value, state: State): Value {
  switch (operator) {
    case "d":
      return rolled(a, asDice(b, state), state);
    case "@":
      return picked(a, b, state);
    case "=":
    case "!=":
    case "<":
    case "<=":
    case ">":
    case ">=":
      return compared(a, operator, b, state);
    case "+":
    case "-":
    case "|":
      return isEmptyDie(a) === isEmptyDie(b)
        ? combined(a, operator, b, state)
        : withEmptyAsZero(a, operator, b, state);
    case "^":
      state.meter.spend(COST.slowOperator);
      if (typeof a === "number" && typeof b === "number" && b < 0)
        throw new DiceError(
          "INVALID",
          "A number cannot be raised to a negative power, as AnyDice has only whole numbers.",
        );
      return combined(a, operator, b, state);
    case "*":
    case "/":
    case "&":
      return combined(a, operator, b, state);
  }
}

export function prefix(operator: Prefix, value: Value, state: State): Value {
  switch (operator) {
    case "d":
      return asDice(value, state);
    case "+":
      return value;
    case "-":
      if (value instanceof Pool) return new Pool(state.dice.negated(value.die), value.count);
      return 0 - numberOf(value, state);
    case "!":
      return combined(value, "=", 0, state);
    case "#":
      if (value instanceof Pool) return value.count;
      return (isSequence(value) ? value : digitsOf(value, state)).length;
  }
}

export function numberOf(value: number | Sequence, { meter }: State): number {
  return typeof value === "number" ? value : sumOf(value, meter);
}

/** The total of anything, as one die. */
export function dieOf(value: Value, state: State): Die {
  return value instanceof Pool ? state.dice.total(value) : state.dice.always(numberOf(value, state));
}

/** The right side of `d`. */
function asDice(value: Value, { dice }: State): Pool {
  if (value instanceof Pool) return value;
  if (typeof value === "number") return new Pool(dice.numbered(value));
  return value.length === 0 ? EMPTY : new Pool(dice.listed(value));
}

function rolled(times: Value, pool: Pool, state: State): Pool {
  const { dice } = state;
  if (times instanceof Pool) {
    // AnyDice counts this as one die even when it is empty.
    if (times.die.isEmpty || pool.die.isEmpty) return new Pool(EMPTY.die);
    const counts = dice.total(times);
    return dice.remembered(`${counts.id} times ${pool.count}d${pool.die.id}`, () => {
      const count = new Faces(counts);
      return mixedOver([count], () => rolled(count.value, pool, state), dice);
    });
  }
  const count = numberOf(times, state);
  if (pool.die.isEmpty) return EMPTY;
  if (count === 0) return new Pool(dice.numbered(0));
  if (count === 1) return pool;
  // Each die of `6d(3d6)` is one total of 3d6.
  const die = dice.total(pool);
  return new Pool(count < 0 ? dice.negated(die) : die, Math.abs(count));
}

/** Sums each side, and applies the operator to each pair of totals. */
function combined(left: Value, operator: Arithmetic | Comparison, right: Value, state: State): Value {
  const { dice } = state;
  const apply = ON_NUMBERS[operator];
  if (isEmptyDie(left) || isEmptyDie(right)) return EMPTY;
  const a = left instanceof Pool ? dice.total(left) : numberOf(left, state);
  const b = right instanceof Pool ? dice.total(right) : numberOf(right, state);
  if (typeof a === "number") {
    if (typeof b === "number") return apply(a, b);
    return new Pool(dice.changed(b, `${a}${operator}?`, (face) => apply(a, face)));
  }
  if (typeof b === "number") return new Pool(dice.changed(a, `?${operator}${b}`, (face) => apply(face, b)));
  if (operator === "+" || operator === "-")
    return new Pool(dice.sum(a, operator === "+" ? b : dice.negated(b)));
  return new Pool(
    isComparison(operator) ? dice.compared(a, operator, b) : dice.paired(a, operator, b, apply),
  );
}

function isComparison(operator: string): operator is Comparison {
  return /[<=>]/.test(operator);
}

function withEmptyAsZero(a: Value, operator: "+" | "-" | "|", b: Value, state: State): Value {
  // AnyDice gives back the other side as it is: a sequence on the right is not summed, and | is not applied.
  const unsummed = operator !== "-" && isSequence(b) && b.length !== 1;
  const unapplied =
    operator === "|" && [a, b].some((side) => isSequence(side) && ![0, 1].includes(numberOf(side, state)));
  if (unsummed || unapplied)
    throw quirk(
      `AnyDice gets ${operator} wrong between the empty die and a sequence. Make the sequence a number first, as in ${operator === "|" ? "!!S" : "(S + 0)"}.`,
    );
  return combined(isEmptyDie(a) ? 0 : a, operator, isEmptyDie(b) ? 0 : b, state);
}

function compared(a: Value, operator: Comparison, b: Value, state: State): Value {
  if (a instanceof Pool || b instanceof Pool) {
    if (operator === "<=" && isSequence(b) && !isEmptyDie(a))
      throw quirk("AnyDice gets <= wrong between dice and a sequence. Turn it round, as in {2, 3} >= d6.");
    return combined(a, operator, b, state);
  }
  const holds = ON_NUMBERS[operator];
  if (typeof a === "number")
    return typeof b === "number" ? holds(a, b) : countIn(b, (member) => holds(a, member), state);
  if (typeof b === "number") return countIn(a, (member) => holds(member, b), state);
  // Two sequences compare as words do in a dictionary.
  state.meter.spend(COST.member * a.length);
  const index = a.findIndex((member, at) => member !== b[at]);
  const [left, right] = [a[index], b[index]];
  return left === undefined || right === undefined ? holds(a.length, b.length) : holds(left, right);
}

function countIn(sequence: Sequence, passes: (member: number) => number, { meter }: State): number {
  meter.spend(COST.member * sequence.length);
  let count = 0;
  for (let index = 0; index < sequence.length; index++) count += passes(sequence[index] as number);
  return count;
}

/** `positions @ from`. */
function picked(positions: Value, from: Value, state: State): Value {
  if (positions instanceof Pool)
    throw new DiceError(
      "INVALID",
      "The left side of @ is a number or a sequence, not dice. Pass the dice to a function, as a parameter of type n.",
    );
  if (from instanceof Pool) {
    const listed = typeof positions === "number" ? [positions] : positions;
    const ranks = state.highestFirst ? listed : listed.map((position) => from.count + 1 - position);
    return from.count === 0 ? EMPTY : new Pool(state.dice.ranked(from, ranks));
  }
  const members = typeof from === "number" ? digitsOf(from, state) : from;
  if (typeof positions === "number") return memberAt(members, positions);
  state.meter.spend(COST.member * positions.length);
  let total = 0;
  for (const position of positions) total = exactly(total + memberAt(members, position));
  return total;
}

function memberAt(members: Sequence, position: number): number {
  return position >= 1 && position <= members.length ? (members[position - 1] as number) : 0;
}

/** The digits of a negative number are all negative. */
function digitsOf(number: number, { highestFirst, meter }: State): Sequence {
  const digits: number[] = [];
  for (let rest = number; rest !== 0 || digits.length === 0; rest = (rest - (rest % 10)) / 10)
    digits.push((rest % 10) + 0);
  meter.spend(COST.slowOperator);
  return highestFirst ? digits.reverse() : digits;
}
