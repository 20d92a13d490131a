// Dice that are each rerolled until they differ from those before, where a deck cannot stand for them: some faces
// are likelier than others, or the dice are rolled on. Each set of faces is a case.
import { remembered } from "../../core/remembered.js";
import { type Faces, runsOf } from "../../rules/faces.js";
import { certain, Mixture, type Share } from "../distribution/distribution.js";
import { type Case, type CaseBuilder, NO_DICE, type Origin } from "./case.js";
import { listedFaces } from "./die.js";
import type { Setting } from "./pool.js";

export function differentDice(
  faces: Faces,
  count: number,
  origin: Origin,
  builder: CaseBuilder,
  { budget, merging }: Setting,
): Case[] {
  const listed = [...listedFaces(runsOf(faces), { budget }).weights];
  // A hand has a bit for each face that it holds.
  const holds = (hand: bigint, index: number): boolean => ((hand >> BigInt(index)) & 1n) === 1n;
  let hands: Share<bigint> = certain(0n);
  for (let rolled = 0; rolled < count; rolled++) {
    const next = new Mixture<bigint>(budget);
    for (const [hand, weight] of hands.weights) {
      budget.store(listed.length / 4, listed.length / 16);
      const weights = new Map<bigint, bigint>();
      let denominator = 0n;
      for (const [index, [, copies]] of listed.entries()) {
        if (holds(hand, index)) continue;
        weights.set(hand | (1n << BigInt(index)), copies);
        denominator += copies;
      }
      next.add({ weights, denominator }, weight, hands.denominator);
    }
    hands = next.total();
  }
  const { denominator } = hands;
  const showing = remembered((index: number) => {
    const [item = 0] = listed[index] ?? [];
    return builder.some(certain(merging?.faceFor(item) ?? item), origin)(1) ?? NO_DICE;
  });
  return builder.merge(
    [...hands.weights].map(([hand, weight]) => {
      budget.step(listed.length / 2);
      const groups = listed.flatMap((_, index) => (holds(hand, index) ? showing(index).groups : []));
      return { groups, weight, denominator };
    }),
  );
}
