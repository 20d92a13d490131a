// Keeps, drops, bounds and counts, which treat dice, cards and subtotals alike.
import { order } from "../core/exact.js";
import { isSymbolTest, meets, scoreOf } from "../rules/faces.js";
import { orderItems } from "../rules/items.js";
import { type Bound, bounded, type Filter, type Keep, type Rules, survivors } from "../rules/stages.js";
import { MARK } from "./drawn.js";
import { itemOf, type Member } from "./members.js";

/** Lowest first. */
export function orderMembers(a: Member, b: Member): number {
  if (a.symbols === b.symbols && a.word === b.word) return order(a.value, b.value);
  return (a.word === undefined && order(a.value, b.value)) || orderItems(itemOf(a), itemOf(b));
}

/** Returns those that stay, in their order. Among ties the earlier stays. */
export function select<Each extends Member>(members: Each[], stage: Keep | Filter | Bound): Each[] {
  if (stage.type === "bound") {
    for (const each of members) each.value = bounded(each.value, stage);
    return members;
  }
  if (stage.type === "filter") {
    for (const each of members) each.kept = meets(itemOf(each), stage.test) !== stage.drop;
  } else {
    const sign = stage.highest ? 1 : -1;
    const count = survivors(stage, members.length);
    // Dropping one die is the common case, and needs no sort.
    if (count === members.length - 1) {
      let worst = 0;
      for (let index = 1; index <= count; index++)
        if (sign * orderMembers(members[index] as Each, members[worst] as Each) <= 0) worst = index;
      (members[worst] as Each).kept = false;
      const kept = Array<Each>(count);
      for (let index = 0; index < count; index++)
        kept[index] = members[index < worst ? index : index + 1] as Each;
      return kept;
    }

    for (const each of members.toSorted((a, b) => sign * orderMembers(b, a)).slice(count)) each.kept = false;
  }
  return members.filter((each) => each.kept);
}

/** Marks the successes and the failures, and gives the one less the other. */
export function countSuccesses(members: readonly Member[], rules: Rules): number {
  const { success, failure } = rules;
  let count = 0;
  if (isSymbolTest(success) || isSymbolTest(failure)) {
    for (const each of members) {
      const worth = scoreOf(itemOf(each), rules);
      if (worth !== 0) each.marks |= worth > 0 ? MARK.success : MARK.failure;
      count += worth;
    }
    return count;
  }
  for (const each of members) {
    if (success && meets(each.value, success)) {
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
