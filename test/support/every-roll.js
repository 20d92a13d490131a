// Drives the real roller through every sequence of faces and picks.
import { Fraction, parse, rollAll } from "../../src/index.js";

const CUT = Symbol("too rare to follow");
const REJECTED = Symbol("a given did not hold");
const ZERO = new Fraction(0n);
// A die with these sides, put before a text, shows when the roller starts again.
const MARKER = 9973;

export const plus = (a, b) =>
  new Fraction(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);

export const over = (a, b) => new Fraction(a.numerator * b.denominator, a.denominator * b.numerator);

export const atMost = (a, b) => a.numerator * b.denominator <= b.numerator * a.denominator;

/**
 * The tree of all that can happen. A fork is `{ next }`, with a `choice` if a player picks the way and not a die, and a
 * leaf is `{ end }`. Sequences rarer than 1 in `rarest` are cut. Gives undefined if there are more than `most` leaves.
 */
export function gameTree(text, options, { most = 20_000, rarest = 1e7 } = {}) {
  const marked = /\bgiven /.test(text);
  const formula = parse(marked ? `let marker = 1d${MARKER}; ${text}` : text, options);
  const root = { ways: 1, next: [] };
  const path = [root];
  for (let leaves = 0; leaves < most; leaves++) {
    let [depth, oneIn, starts] = [0, 1, 0];
    const fork = (ways, choice) => {
      path[++depth] ??= { ways, choice, next: [] };
      return path[depth].next.length;
    };
    const face = (sides) => {
      if (marked && sides === MARKER && starts++ > 0) throw REJECTED;
      if (sides === 1 || (marked && sides === MARKER)) return 1;
      if (oneIn > rarest) throw CUT;
      oneIn *= sides;
      return fork(sides) + 1;
    };
    const choose = (choice) => fork(choice.options.length, choice);
    let end;
    try {
      end = rollAll(formula, { choose, ...options, random: { face } }).map(({ total }) => total);
    } catch (error) {
      if (error !== CUT && error !== REJECTED) throw error;
      end = error;
    }
    for (let done = { end }; path.at(-1).next.push(done) === path.at(-1).ways; ) {
      done = path.pop();
      if (done === root) return root.next[0];
    }
  }
  return undefined;
}

/**
 * The mean of one result under best play, or undefined if some rolls were cut. Marks each choice with the `means` of
 * its options and the first that is `best`.
 */
export function searchForBest(node, result, end) {
  if (!node.next) return node.end === CUT ? undefined : new Fraction(BigInt(node.end[result]));
  const means = node.next.map((each) => searchForBest(each, result, end));
  if (means.includes(undefined)) return undefined;
  if (!node.choice) return over(means.reduce(plus), new Fraction(BigInt(means.length)));
  const isBest = (mean) =>
    means.every((other) => (end === "high" ? atMost(other, mean) : atMost(mean, other)));
  Object.assign(node, { means, best: means.findIndex(isBest) });
  return means[node.best];
}

/**
 * The `chances` of what `keyOf` makes of the totals, and the chance that is `unseen` as it was cut, both among the
 * rolls that no `given` rejects. `held` is the chance of those rolls.
 */
export function chancesIn(tree, keyOf) {
  const counts = new Map();
  const visit = ({ next, choice, best, end }, oneIn) => {
    if (choice) return visit(next[best], oneIn);
    if (next) {
      for (const each of next) visit(each, oneIn * next.length);
    } else if (end !== REJECTED) {
      const key = end === CUT ? CUT : keyOf(end);
      const paths = counts.get(key) ?? new Map();
      counts.set(key, paths.set(oneIn, (paths.get(oneIn) ?? 0) + 1));
    }
  };
  visit(tree, 1);
  const sum = (paths) =>
    [...paths].map(([oneIn, count]) => new Fraction(BigInt(count), BigInt(oneIn))).reduce(plus);
  const all = [...counts].map(([key, paths]) => [key, sum(paths)]);
  const held = all.map(([, chance]) => chance).reduce(plus, ZERO);
  const chances = new Map(all.map(([key, chance]) => [key, over(chance, held)]));
  const unseen = chances.get(CUT) ?? ZERO;
  chances.delete(CUT);
  return { chances, unseen, held };
}

/** For a text with one result. */
export function everyRoll(text, options, limits) {
  const tree = gameTree(text, options, limits);
  return tree && chancesIn(tree, ([total]) => total);
}
