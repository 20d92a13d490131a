import type { Exact } from "../../core/exact.js";
import type { Node } from "../../tree/nodes.js";

/** The three ways to say a value: as a thing, as something that is true or not, and as orders to follow. */
export type Voice = Readonly<Record<"noun" | "clause" | "orders", (node: Node) => string>>;

const NUMBERS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
  "sixteen seventeen eighteen nineteen twenty"
).split(" ");

export function countInWords(count: Exact): string {
  return (typeof count === "number" && NUMBERS[count]) || String(count);
}

/** "1, 2 or 3" */
export function listed(items: readonly string[], last: "and" | "or"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : (items[0] ?? "");
}
