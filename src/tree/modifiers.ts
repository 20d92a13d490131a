import type { Explode, Modifier, Node, Reroll } from "./nodes.js";

/** The number that a modifier was given, if any. */
export function numberOf(modifier: Modifier): Node | undefined {
  if ("amount" in modifier) return modifier.amount;
  return "test" in modifier && typeof modifier.test !== "string" ? modifier.test.target : undefined;
}

/** Whether it rolls more dice as each die lands. */
export function isChained(modifier: Modifier): modifier is Reroll | Explode {
  return modifier.kind === "reroll" || modifier.kind === "explode";
}

/** Whether its test is a symbol in quotes. */
export function testsSymbol(modifier: Modifier): boolean {
  return numberOf(modifier)?.type === "word";
}
