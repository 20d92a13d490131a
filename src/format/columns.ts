// Fitting text to a terminal's columns.
const TAKES_NO_COLUMN = /[\p{Mn}\p{Me}\p{Default_Ignorable_Code_Point}]/gu;
const TAKES_TWO_COLUMNS =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\p{Emoji_Presentation}]/gu;

/** How many columns of a terminal the text fills. */
export function columnsOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(TAKES_NO_COLUMN, "").replace(TAKES_TWO_COLUMNS, "..")].length;
}

export function padded(text: string, width: number, align: "left" | "right"): string {
  const room = " ".repeat(Math.max(0, width - columnsOf(text)));
  return align === "left" ? text + room : room + text;
}

export function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  return text.match(new RegExp(`\\S.{0,${Math.max(width - 1, 0)}}(?= |$)|\\S+`, "gu")) ?? [];
}

/** Rows of cells, with each column as wide as its widest. */
export function listLines(rows: readonly (readonly string[])[], align: "left" | "right"): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, columnsOf(cell));
  return rows.map((row) =>
    row
      .map((cell, index) => padded(cell, widths[index] ?? 0, align))
      .join("  ")
      .trimEnd(),
  );
}
