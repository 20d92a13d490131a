// The values that a walk goes through.
import { hasNumber, type Item, orderItems } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import type { Share } from "../distribution/distribution.js";

/** A value, with its weight on each group that can show it, by the group's index. */
export interface Rank {
  readonly value: Item;
  readonly shownBy: [group: number, weight: bigint][];
}

/** Lowest first. One walk may serve several pools, so `"a"` and `0 "a"` can meet, and must not tie. */
export function orderRanks(a: Item, b: Item): number {
  return orderItems(a, b) || Number(hasNumber(a)) - Number(hasNumber(b));
}

/** The values that some groups of dice can show, from one end. */
export function ranksIn(
  groups: readonly { readonly die: Share<Item> }[],
  highest: boolean,
  budget: Budget,
): Rank[] {
  const all = groups.flatMap(({ die }, group) =>
    [...die.weights].map(([value, weight]) => ({ value, group, weight })),
  );
  budget.addCase(all.length);
  budget.step((all.length * Math.log2(all.length + 1)) / 2);
  all.sort((a, b) => (highest ? orderRanks(b.value, a.value) : orderRanks(a.value, b.value)));
  const ranks: Rank[] = [];
  for (const { value, group, weight } of all) {
    const last = ranks.at(-1);
    if (last && orderRanks(last.value, value) === 0) last.shownBy.push([group, weight]);
    else ranks.push({ value, shownBy: [[group, weight]] });
  }
  return ranks;
}

/**
 * The ranks after which groups of one source become alike, with the group that each then joins. A d8 that is
 * known to show less than 7 is a d6.
 */
export function mergers(
  sources: readonly number[],
  ranks: readonly Rank[],
  budget: Budget,
): Map<Rank, number[]> {
  const firstOfEach = (keys: readonly unknown[]): number[] => {
    budget.addCase(keys.length);
    const firsts = new Map(keys.map((key, group) => [key, group] as const).reverse());
    return keys.map((key, group) => firsts.get(key) ?? group);
  };
  const found = new Map<Rank, number[]>();
  let like = firstOfEach(sources);
  for (const rank of ranks.toReversed()) {
    if (like.every((first, group) => first === group)) break;
    budget.step(like.length);
    const weights = new Map(rank.shownBy);
    if (like.every((first, group) => weights.get(first) === weights.get(group))) continue;
    found.set(rank, like);
    like = firstOfEach(like.map((first, group) => `${first} ${weights.get(group)}`));
  }
  return found;
}
