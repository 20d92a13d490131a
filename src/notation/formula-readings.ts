import type { Reading } from "./reading.js";

// Kept apart from the formulas, so that no caller can come to depend on the tree.
const readings = new WeakMap<object, Reading>();

export function putBehind(formula: object, reading: Reading): void {
  readings.set(formula, reading);
}

/** If it is a `Formula`. */
export function readingBehind(value: unknown): Reading | undefined {
  return readings.get(value as object);
}
