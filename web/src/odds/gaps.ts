import type { Cell, Row, Rows } from "../../../src/internal.js";

const MOST_ROWS = 160;

export interface Slot extends Row {
  /** No formula can give this total. */
  readonly gap: boolean;
}

/** The rows, with one more for each total that cannot come up, if the totals keep a stride and there is room. */
export function withGaps({ rows, binWidth }: Rows): Slot[] | undefined {
  const steps = rows.map((row, index) => {
    const before = rows[index - 1];
    return before && !before.tail && !row.tail && !binWidth ? row.low - before.low : Number.NaN;
  });
  const stride = Math.min(...steps.filter((step) => step > 0));
  const strides = steps.map((step) => step / stride || 1);
  const even = strides.every((count) => Math.abs(count - Math.round(count)) < 0.01);
  if (!even || strides.reduce((sum, count) => sum + Math.round(count), 0) > MOST_ROWS) return undefined;
  return rows.flatMap((row, index) => [
    ...between(rows[index - 1] ?? row, row, Math.round(strides[index] as number)),
    { ...row, gap: false },
  ]);
}

function between(before: Row, after: Row, strides: number): Slot[] {
  const cells = after.cells.map(({ atLeast }, column) => ({
    weight: 0n,
    atLeast,
    atMost: (before.cells[column] as Cell).atMost,
  }));
  return Array.from({ length: strides - 1 }, (_, index) => {
    const rough = before.low + ((after.low - before.low) * (index + 1)) / strides;
    const total = Number.isInteger(rough) ? rough : Number(rough.toPrecision(14));
    return { low: total, high: total, tail: undefined, cells, gap: true };
  });
}
