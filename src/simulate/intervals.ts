/** An estimate, and the interval that holds the truth 95 times in 100. */
export interface Interval {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

const Z = 1.959963984540054;
// Student's t by degrees of freedom, where they are too few for the series below.
const FIRST_T = [Infinity, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706];

/** `counts` are by total, ascending. */
export function meanInterval(
  counts: readonly (readonly [value: number, count: number])[],
  trials: number,
): Interval {
  // Measured from the lowest total, so that large totals lose no digits.
  const base = counts[0]?.[0] ?? 0;
  const mean = base + counts.reduce((sum, [value, count]) => sum + (value - base) * count, 0) / trials;
  const squares = counts.reduce((sum, [value, count]) => sum + (value - mean) ** 2 * count, 0);
  const margin = trials === 1 ? Infinity : studentT(trials - 1) * Math.sqrt(squares / (trials - 1) / trials);
  return { estimate: mean, low: mean - margin, high: mean + margin };
}

function studentT(freedom: number): number {
  const series = (Z ** 3 + Z) / 4 + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96 / freedom + 2.5558 / freedom ** 2;
  return FIRST_T[freedom] ?? Z + series / freedom;
}

/** Wilson's score interval, which stays inside 0 to 1 and is sound for rare totals. */
export function wilson(count: number, trials: number): Interval {
  const centre = (count + Z ** 2 / 2) / (trials + Z ** 2);
  const margin = (Z * Math.sqrt((count * (trials - count)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return {
    estimate: count / trials,
    low: count === 0 ? 0 : centre - margin,
    high: count === trials ? 1 : centre + margin,
  };
}
