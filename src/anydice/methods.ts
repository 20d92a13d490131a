// The two questions about dice that AnyDice can ask and a rule cannot.
import { type Budget, binomials, type Distribution, power, stepWork, Tally, wordsIn } from "./kernel.js";
import { type Die, exactly, type Pool, type Sequence } from "./values.js";

/** The die is rolled again on its highest face, at most `depth` times. The last roll stands, whatever it shows. */
export function exploded(die: Die, depth: number, budget: Budget): Distribution {
  const { faces, highest, chances } = die;
  const denominator = power(chances.denominator, depth + 1, budget);
  budget.store(faces.length * (depth + 1), wordsIn(denominator));
  const tally = new Tally();
  // The weight of reaching this roll, for each unit of a face's own weight.
  let reach = denominator / chances.denominator;
  for (let again = 0; again <= depth; again++) {
    const sofar = exactly(again * highest);
    for (const face of again < depth ? faces.slice(0, -1) : faces)
      tally.add(exactly(sofar + face), reach * die.weightOf(face));
    reach = (reach / chances.denominator) * die.weightOf(highest);
  }
  return tally.over(denominator);
}

/**
 * For ranks with gaps or repeats, as in `{1, 3}@4d6`. It walks the faces from the highest, and branches on how
 * many dice show each. `ranks` ascend from 1 to at most the size of the pool.
 */
export function sumOfRanks({ die, count }: Pool, ranks: Sequence, budget: Budget): Distribution {
  const denominator = power(die.chances.denominator, count, budget);
  const words = wordsIn(denominator);
  budget.store(count + ranks.length, 1);
  // How many of the ranks lie among the highest so many dice.
  const taken = [0];
  for (let index = 0; taken.length <= count; taken.push(index)) while (ranks[index] === taken.length) index++;

  // The weights of the totals so far, by the number of dice that are placed.
  const totals = taken.map((_, placed) => new Map<number, bigint>(placed === 0 ? [[0, 1n]] : []));
  for (const face of die.faces.toReversed()) {
    // Fullest first, so that no state is read after this face has added to it.
    for (let placed = count - 1; placed >= 0; placed--) {
      const from = totals[placed] as Map<number, bigint>;
      const picks = budget.briefly(() => binomials(count - placed, budget));
      budget.spend(picks.length * (from.size + 1) * stepWork(words / 2, words / 2));
      for (let shown = 1, weight = 1n; placed + shown <= count; shown++) {
        weight *= die.weightOf(face);
        const ways = weight * (picks[shown] as bigint);
        const gain = exactly(face * ((taken[placed + shown] as number) - (taken[placed] as number)));
        const into = totals[placed + shown] as Map<number, bigint>;
        const before = into.size;
        for (const [total, each] of from)
          into.set(exactly(total + gain), (into.get(total + gain) ?? 0n) + each * ways);
        budget.holdValues(into.size - before, words);
      }
    }
  }
  const tally = new Tally();
  for (const [total, weight] of totals[count] ?? []) tally.add(total, weight);
  return tally.over(denominator);
}
