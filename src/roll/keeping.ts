// For a prompt, where a name that one line rolled is still there on the next.
import { type Exact, isWhole } from "../core/exact.js";
import type { Ready } from "../notation/variables.js";
import { type Item, isCard, keyOfItem, orderItems } from "../rules/items.js";
import { membersOf, type Worked } from "./drawn.js";
import { itemOf } from "./members.js";
import type { Roll } from "./result.js";
import { rollRule } from "./results.js";
import { rollsOf } from "./roll.js";
import { Roller, type RollerOptions } from "./roller.js";
import type { Draw } from "./throws.js";

export interface KeptName {
  readonly name: string;
  /** Standard notation with no dice that reads back as its value: `14`, `"hit"` or `{6, 2 of 3}`. */
  readonly text: string;
}

/** Rolls a text, and gives what each of its own names held at the end. */
export function rollKeeping(
  ready: Ready,
  draw: Draw,
  options?: RollerOptions,
): { rolls: Roll[]; names: KeptName[] } {
  const roller = new Roller(ready, draw, options);
  const rolls = rollsOf(ready, rollRule(roller));
  const names = ready.reading.rule.flatMap((step) => {
    const value = (step.type === "let" || step.type === "choose") && roller.names.get(step.name);
    return value ? [{ name: step.name.text, text: literalFor(value) }] : [];
  });
  return { rolls, names };
}

function literalFor(value: Worked): string {
  if (!value.pool) return value.word === undefined ? numberText(value.value) : `"${value.word}"`;
  const stacks = new Map<string, { item: Item; copies: number }>();
  for (const item of membersOf(value).map(itemOf).sort(orderItems)) {
    const key = keyOfItem(item);
    stacks.set(key, { item, copies: 1 + (stacks.get(key)?.copies ?? 0) });
  }
  const items = [...stacks.values()].map(({ item, copies }) =>
    copies === 1 ? faceText(item) : `${copies} of ${faceText(item)}`,
  );
  // Without its comma, one number in braces would be no pool.
  return `{${items.join(", ") || "0 of 0"}${items.length === 1 ? "," : ""}}`;
}

function faceText(item: Item): string {
  if (!isCard(item)) return numberText(item);
  return item.number === undefined ? `"${item.word}"` : `${numberText(item.number)} "${item.word}"`;
}

function numberText(number: Exact): string {
  return isWhole(number) ? `${number}` : `(${number})`;
}
