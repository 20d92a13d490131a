// Keeps, drops, bounds and counts, which treat dice and subtotals alike.
import type { Span } from "../core/errors.js";
import { add, type Exact, order } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { meets } from "../rules/faces.js";
import { type Bound, bounded, type Filter, type Keep, type Rules, survivors } from "../rules/stages.js";
import { MARK, type Member } from "./drawn.js";

/** Returns those that stay, in their order. Among ties the earlier stays. */
export function select<Each extends Member>(members: Each[], stage: Keep | Filter | Bound): Each[] {
  if (stage.type === "bound") {
    for (const each of members) each.value = bounded(each.value, stage);
    return members;
  }
  if (stage.type === "filter") {
    for (const each of members) each.kept = meets(each.value, stage.test) !== stage.drop;
  } else {
    const sign = stage.highest ? 1 : -1;
    const count = survivors(stage, members.length);
    // Dropping one die is the common case, and needs no sort.
    if (count === members.length - 1) {
      let worst = 0;
      for (let place = 1; place <= count; place++)
        if (sign * order((members[place] as Each).value, (members[worst] as Each).value) <= 0) worst = place;
      (members[worst] as Each).kept = false;
      const kept = Array<Each>(count);
      for (let place = 0; place < count; place++)
        kept[place] = members[place < worst ? place : place + 1] as Each;
      return kept;
    }

    for (const each of members.toSorted((a, b) => sign * order(b.value, a.value)).slice(count))
      each.kept = false;
  }
  return members.filter((each) => each.kept);
}

/** The sum or, if the rules count, the successes less the failures. */
export function score(members: readonly Member[], { success, failure }: Rules, span: Span): Exact {
  if (!success) return sumOf(members, span);
  let count = 0;
  for (const each of members) {
    if (meets(each.value, success)) {
      each.marks |= MARK.success;
      count++;
    }
    if (failure && meets(each.value, failure)) {
      each.marks |= MARK.failure;
      count--;
    }
  }
  return count;
}

export function sumOf(members: readonly Member[], span: Span): Exact {
  let sum: Exact = 0;
  for (const each of members) sum = add(sum, each.value, span);
  return sum;
}

export function countSymbols(
  members: readonly Member[],
  success: string,
  failure: string | undefined,
  memo: Memo,
): number {
  let count = 0;
  for (const each of members) {
    const { counts } = memo.symbolsOf(each.word ?? "");
    const worth = (counts.get(success) ?? 0) - (failure === undefined ? 0 : (counts.get(failure) ?? 0));
    if (worth !== 0) each.marks |= worth > 0 ? MARK.success : MARK.failure;
    count += worth;
  }
  return count;
}
