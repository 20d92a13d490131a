import type { Odds } from "./result.js";

/** Whether two formulas give each total or word the same chance, within what either left out. */
export function sameOdds(a: Odds, b: Odds): boolean {
  const gaps = new Map(a.outcomes.map(({ value, word, weight }) => [word ?? value, weight * b.denominator]));
  for (const { value, word, weight } of b.outcomes)
    gaps.set(word ?? value, (gaps.get(word ?? value) ?? 0n) - weight * a.denominator);
  const leftOut = ({ omitted }: Odds): bigint =>
    (omitted.numerator * a.denominator * b.denominator) / omitted.denominator;
  const [most, least] = [leftOut(b), -leftOut(a)];
  return [...gaps.values()].every((gap) => gap >= least && gap <= most);
}
