// A result that is one thing rolled several times, such as `3#1d20+5`, where each total matters more than the sum.
import { endLine, startLine } from "../../roll/line/line.js";
import type { Layout } from "../../roll/line/page.js";
import { endOf, termsOf } from "../../roll/line/shapes.js";
import type { Part, StoredRoll } from "../../roll/result.js";

/** Undefined for any other result. */
export function repeatsOf({ working }: StoredRoll): readonly Part[] | undefined {
  let end = working && endOf(working);
  while (end?.type === "variable" && termsOf(end)[0]) end = endOf(termsOf(end)[0] as Part);
  if (end?.type !== "times" && end?.type !== "group") return undefined;
  const items = termsOf(end);
  const allCount = items.every(({ kept, marks, listed }) => kept && !marks && !listed);
  // Braces round a `times`, with no modifier, change nothing.
  const repeated = end.type === "times" || (end.text.endsWith("}") && items[0]?.text === items[1]?.text);
  return repeated && allCount && items.length > 0 ? items : undefined;
}

/** As `3 times 1d20+5: {19, 8, 14} = 41`. */
export function totalsLine(
  roll: StoredRoll,
  title: string | undefined,
  shown: readonly Part[],
  all: number,
): (layout: Layout) => string {
  return (layout) => {
    const line = startLine(roll, layout);
    if (title !== undefined) line.put(`${line.style.words(title)}: `);
    line.put("{");
    for (const [index, { value, word }] of shown.entries())
      line.put((index > 0 ? ", " : "") + (word === undefined ? value : `"${line.style.words(word)}"`));
    line.put(shown.length < all ? `} … ${all - shown.length} more = ` : "} = ");
    return endLine(roll, line);
  };
}
