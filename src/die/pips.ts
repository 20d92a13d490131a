const MOST_PIPS = 6;

// For each face, the cells of a three-by-three grid that have a pip. Cells are numbered in reading order.
const CELLS: readonly (readonly number[])[] = [
  [4],
  [0, 8],
  [0, 4, 8],
  [0, 2, 6, 8],
  [0, 2, 4, 6, 8],
  [0, 2, 3, 5, 6, 8],
];

export function showsPips(face: number, sides: number): boolean {
  return sides <= MOST_PIPS && face >= 1 && face <= MOST_PIPS;
}

/** For each of the nine cells, whether a face of 1 to 6 has a pip there. */
export function pips(face: number): boolean[] {
  return Array.from({ length: 9 }, (_, cell) => CELLS[face - 1]?.includes(cell) ?? false);
}

/** A die's frame around three rows of equal width. */
export function framed(rows: readonly string[]): string[] {
  const blank = " ".repeat(rows[0]?.length ?? 0);
  const edge = ".".repeat(blank.length + 4);
  return [edge, ...[blank, ...rows, blank].map((row) => `. ${row} .`), edge];
}

/** The seven lines that picture a face of 1 to 6. */
export function pipLines(face: number): string[] {
  const marks = pips(face).map((pip) => (pip ? "*" : " "));
  return framed([0, 3, 6].map((start) => marks.slice(start, start + 3).join(" ")));
}
