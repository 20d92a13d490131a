import { Fraction, parse, rollAll } from "../../src/index.js";

const CUT = Symbol("cut");

export const plus = (a, b) =>
  new Fraction(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);

export const atMost = (a, b) => a.numerator * b.denominator <= b.numerator * a.denominator;

/**
 * Drives the real roller through every sequence of faces, and gives the chances of each result. Sequences
 * rarer than 1 in `rarest` are cut, and their chance is `unseen`. Gives undefined if there are more than
 * `most` sequences.
 */
export function everyRollOfAll(text, options, { most = 20_000, rarest = 1e7 } = {}) {
  const formula = parse(text, options);
  const results = formula.results.map(() => new Map());
  const path = [];
  for (let rolls = 0; rolls < most; rolls++) {
    let [drawn, oneIn] = [0, 1];
    const face = (sides) => {
      if (oneIn > rarest) throw CUT;
      path[drawn] ??= { face: 1, sides };
      oneIn *= sides;
      return path[drawn++].face;
    };
    let rolled;
    try {
      rolled = rollAll(formula, { ...options, random: { face } });
    } catch (error) {
      if (error !== CUT) throw error;
    }
    for (const [place, counts] of results.entries()) {
      const total = rolled ? rolled[place].total : CUT;
      if (!counts.has(total)) counts.set(total, new Map());
      counts.get(total).set(oneIn, (counts.get(total).get(oneIn) ?? 0) + 1);
    }
    while (path.length && path.at(-1).face === path.at(-1).sides) path.pop();
    if (path.length === 0) return results.map(chancesFrom);
    path.at(-1).face++;
  }
  return undefined;
}

/** For a text with one result. */
export function everyRoll(text, options, limits) {
  return everyRollOfAll(text, options, limits)?.[0];
}

function chancesFrom(counts) {
  const chance = (paths) =>
    [...paths].map(([oneIn, count]) => new Fraction(BigInt(count), BigInt(oneIn))).reduce(plus);
  const chances = new Map([...counts].map(([total, paths]) => [total, chance(paths)]));
  const unseen = chances.get(CUT) ?? new Fraction(0n);
  chances.delete(CUT);
  return { chances, unseen };
}
