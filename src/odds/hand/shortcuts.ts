// Quicker ways to the totals that a walk would give. The first that applies is taken, and none is needed for a
// right answer. Each names a text that is refused, or at least twice as slow, without it.
import type { Exact } from "../../core/exact.js";
import type { Share } from "../distribution/distribution.js";
import { byCases } from "../pool/by-cases.js";
import { atOneEnd } from "../pool/by-edges.js";
import { explodingSum } from "../pool/exploding-sum.js";
import { independentDice } from "../pool/independent.js";
import { byHorner } from "../pool/over-counts.js";
import type { Handful, Setting } from "../pool/pool.js";
import type { Total } from "./question.js";
import { totalsTogether } from "./totals.js";

/** A method for one total, for several, or for one over a rolled number of dice. It gives undefined where its condition fails. */
export type Shortcut = { readonly needed: string } & (
  | { readonly one: (handful: Handful, setting: Setting) => Share | undefined }
  | { readonly several: (totals: readonly Total[], setting: Setting) => Share<readonly Exact[]> | undefined }
  | { readonly overCounts: (counts: Share<number>, largest: Handful, setting: Setting) => Share | undefined }
);

export const SHORTCUTS: readonly Shortcut[] = [
  { needed: "{1d6!+1d8!+1d10!+1d12!}dl1", one: atOneEnd },
  { needed: "100d100kh50", one: byCases },
  { needed: "12d100!>=56", one: explodingSum },
  { needed: "1000d6", one: independentDice },
  { needed: "let p = 100d6; p + p count=6", several: totalsTogether },
  { needed: "(1d100)d100", overCounts: byHorner },
];
