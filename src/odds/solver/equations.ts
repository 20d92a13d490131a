// Linear equations in whole numbers, by Bareiss's fraction-free elimination. Each step divides exactly by an
// earlier pivot, so the numbers stay as small as determinants. A row is touched only by the steps that concern it.
import type { Budget } from "../distribution/budget.js";
import { stepWork, wordsIn } from "../distribution/work.js";

/** The sum of `factor * x[unknown]` over the terms equals `total`. Equation i is the one for unknown i. */
export interface Equation {
  readonly terms: Map<number, bigint>;
  total: bigint;
}

interface Row extends Equation {
  readonly unknown: number;
  /** The pivot of the last step that touched it. */
  scale: bigint;
  /** The rows still to be eliminated that have a term in its unknown. */
  readonly users: Set<Row>;
}

export interface Solution {
  readonly numerators: readonly bigint[];
  readonly denominator: bigint;
}

/** For the equations of a chain that always ends, whose pivots are never zero. It uses them up. */
export function solved(equations: readonly Equation[], budget: Budget): Solution {
  const rows = equations.map(
    ({ terms, total }, unknown): Row => ({ terms, total, unknown, scale: 1n, users: new Set() }),
  );
  for (const row of rows) {
    budget.addCase(row.terms.size / 4);
    for (const unknown of row.terms.keys()) rows[unknown]?.users.add(row);
  }
  const [left, done]: [Set<Row>, Row[]] = [new Set(rows), []];
  let pivot = 1n;
  while (left.size > 0) {
    budget.step(left.size / 6);
    const row = sparsest(left);
    left.delete(row);
    done.push(row);
    for (const unknown of row.terms.keys()) rows[unknown]?.users.delete(row);
    if (row.scale !== pivot) multiply(row, pivot, row.scale, budget);
    pivot = row.terms.get(row.unknown) as bigint;
    row.terms.delete(row.unknown);
    row.scale = pivot;
    budget.holdValues(row.terms.size + 1, wordsIn(pivot));
    for (const user of row.users) eliminate(row, user, rows, budget);
  }
  const numerators = rows.map(() => 0n);
  for (const { terms, total, scale, unknown } of done.reverse()) {
    let sum = total * pivot;
    budget.spend((terms.size + 3) * stepWork(wordsIn(sum) + wordsIn(pivot), wordsIn(scale)));
    for (const [other, factor] of terms) sum -= factor * (numerators[other] as bigint);
    numerators[unknown] = sum / scale;
  }
  return { numerators, denominator: pivot };
}

/** The row whose elimination makes the fewest new terms (Markowitz's rule). */
function sparsest(rows: ReadonlySet<Row>): Row {
  let [best, fewest]: [Row | undefined, number] = [undefined, Infinity];
  for (const row of rows) {
    const made = (row.terms.size - 1) * (row.users.size - 1);
    if (made < fewest) [best, fewest] = [row, made];
  }
  return best as Row;
}

function multiply(row: Row, above: bigint, below: bigint, budget: Budget): void {
  const words = wordsIn(above);
  budget.spend(row.terms.size * stepWork(words, 2 * words) + stepWork(wordsIn(row.total), 2 * words));
  for (const [unknown, factor] of row.terms) row.terms.set(unknown, (factor * above) / below);
  row.total = (row.total * above) / below;
}

function eliminate(row: Row, user: Row, rows: readonly Row[], budget: Budget): void {
  const { terms, scale } = user;
  const [pivot, share] = [row.scale, terms.get(row.unknown) as bigint];
  terms.delete(row.unknown);
  for (const unknown of row.terms.keys()) {
    if (terms.has(unknown)) continue;
    terms.set(unknown, 0n);
    rows[unknown]?.users.add(user);
    budget.holdValues(1, 0);
  }
  const words = wordsIn(pivot);
  budget.spend(2 * (terms.size * stepWork(words, 2 * words) + stepWork(wordsIn(row.total), 2 * words)));
  for (const [unknown, factor] of terms)
    terms.set(unknown, (factor * pivot - share * (row.terms.get(unknown) ?? 0n)) / scale);
  user.total = (user.total * pivot - share * row.total) / scale;
  user.scale = pivot;
}
