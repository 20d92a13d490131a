// Dice that are each rerolled until they differ from those before. Faces that are as likely as each other are a
// deck, so all that has to be followed is how many dice come from each such deck.
import { remembered } from "../../core/remembered.js";
import { type Faces, runsOf } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import { countOfThings, thingsOf } from "../../rules/things.js";
import type { FaceRun } from "../../tree/nodes.js";
import { certain, Mixture, type Share } from "../distribution/distribution.js";
import { choose, times } from "../distribution/weights.js";
import { type Case, type CaseBuilder, NO_DICE, type Origin } from "./case.js";
import { Counts } from "./counts.js";
import { listedFaces } from "./die.js";
import type { Setting } from "./pool.js";

/** So many cards from each deck. Any one pick of them has the chance `weight / denominator`. */
export interface Deal {
  readonly hands: readonly { readonly deck: readonly Item[]; readonly count: number }[];
  readonly weight: bigint;
  readonly denominator: bigint;
}

export function dealsOf(runs: readonly FaceRun[], count: number, { budget, merging }: Setting): Deal[] {
  const byCopies = new Map<bigint, Item[]>();
  for (const [face, copies] of listedFaces(runs, { budget }).weights) {
    const deck = byCopies.get(copies) ?? [];
    deck.push(merging?.faceFor(face) ?? face);
    byCopies.set(copies, deck);
  }
  const decks = [...byCopies];
  let taken: Share<Counts> = certain(
    new Counts(
      decks.map(() => 0),
      budget,
    ),
  );
  for (let rolled = 0; rolled < count; rolled++) {
    const next = new Mixture<Counts>(budget);
    for (const [counts, weight] of taken.weights) {
      budget.step(decks.length);
      const weights = new Map<Counts, bigint>();
      let denominator = 0n;
      for (const [index, [copies, deck]] of decks.entries()) {
        const left = copies * BigInt(deck.length - counts.at(index));
        if (left > 0n) weights.set(counts.plus(index, 1), left);
        denominator += left;
      }
      next.add({ weights, denominator }, weight, taken.denominator);
    }
    taken = next.total();
  }
  return [...taken.weights].map(([counts, weight]) => {
    const hands = decks
      .map(([, deck], index) => ({ deck, count: counts.at(index) }))
      .filter((hand) => hand.count > 0);
    const picks = hands.map((hand) => choose(hand.deck.length, hand.count, budget));
    return {
      hands,
      weight,
      denominator: picks.reduce((so, ways) => times(so, ways, budget), taken.denominator),
    };
  });
}

/** Where they may be rolled on, each set of faces is a case. */
export function differentDice(
  faces: Faces,
  count: number,
  origin: Origin,
  builder: CaseBuilder,
  setting: Setting,
): Case[] {
  const { budget } = setting;
  const showing = remembered((item: Item) => builder.some(certain(item), origin)(1)?.groups ?? []);
  function picksOf({ deck, count }: Deal["hands"][number]): Case[] {
    const { different, all } = countOfThings("any", deck, count, count);
    // The copies of a pick are exact only as safe integers.
    budget.addCase(Number.isSafeInteger(all) ? deck.length + different * count : Infinity);
    return [...thingsOf("any", deck, count, count)].map(({ items, copies }) => ({
      ...NO_DICE,
      groups: items.flatMap(showing),
      weight: BigInt(copies),
    }));
  }
  return builder.merge(
    dealsOf(runsOf(faces), count, setting).flatMap(({ hands, weight, denominator }) =>
      hands.reduce(
        (so: Case[], hand) => builder.cross(so, picksOf(hand), 0),
        [{ groups: [], weight, denominator }],
      ),
    ),
  );
}
