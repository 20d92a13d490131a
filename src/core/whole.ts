export function isWholeIn(given: unknown, low: number, high: number): given is number {
  return Number.isInteger(given) && (given as number) >= low && (given as number) <= high;
}
