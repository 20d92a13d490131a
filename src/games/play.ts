// One game of a rule with choices: a player's picks against best play, and the computer's turn to beat.
import { order } from "../core/exact.js";
import { Fraction } from "../core/fraction.js";
import type { Ready } from "../notation/variables.js";
import { seededRandom } from "../random/seeded.js";
import { type PlaySoFar, playUpTo } from "../roll/play.js";
import { drawFrom, rollWith } from "../roll/roll.js";
import type { Choice } from "../rules/choice.js";
import type { Aim } from "../tree/nodes.js";

/** What is needed of `BestPlay`, so that a game can be played without loading the solver. */
interface Adviser {
  choose(choice: Choice): number;
  means(choice: Choice): readonly Fraction[];
}

/** A game, with the index of each option that was picked. */
export interface Played extends PlaySoFar {
  readonly picks: readonly number[];
}

interface RankedOption {
  readonly option: number;
  /** Of the aim, with best play after it. */
  readonly mean: Fraction;
  /** How far that falls short of the best option's mean. */
  readonly cost: Fraction;
}

/** A pick that was worse than the best. */
export interface Slip {
  /** Which of the game's choices it was, from 0. */
  readonly turn: number;
  readonly choice: Choice;
  readonly picked: number;
  readonly best: number;
  readonly cost: Fraction;
}

/** A seed and the picks so far are all that there is to keep of a game. */
export function replay(ready: Ready, seed: string, picks: readonly number[]): Played {
  return { ...playUpTo(ready, drawFrom(seededRandom(seed)), picks), picks };
}

/** The best first, and equal ones in their own order. */
export function ranked(choice: Choice, adviser: Adviser): RankedOption[] {
  const means = adviser.means(choice);
  const best = means[adviser.choose(choice)] as Fraction;
  return means
    .map((mean, option) => ({ option, mean, cost: distance(mean, best) }))
    .sort((a, b) => a.cost.compare(b.cost));
}

function distance(a: Fraction, b: Fraction): Fraction {
  const lead = a.numerator * b.denominator - b.numerator * a.denominator;
  return new Fraction(lead < 0n ? -lead : lead, a.denominator * b.denominator);
}

export function slipsOf(choices: readonly Choice[], picks: readonly number[], adviser: Adviser): Slip[] {
  return choices.flatMap((choice, turn) => {
    const options = ranked(choice, adviser);
    const [best, picked] = [options[0], options.find(({ option }) => option === picks[turn])];
    if (!best || !picked || picked.cost.numerator === 0n) return [];
    return { turn, choice, picked: picked.option, best: best.option, cost: picked.cost };
  });
}

/** Best play with dice of its own, which do not depend on the player's picks. */
export function computersTurn(ready: Ready, seed: string, adviser: Adviser): Played {
  const own = `${seed}\ncomputer`;
  const picks: number[] = [];
  const choose = (choice: Choice): number => {
    const pick = adviser.choose(choice);
    picks.push(pick);
    return pick;
  };
  rollWith(ready, drawFrom(seededRandom(own)), { choose });
  return replay(ready, own, picks);
}

export function aimOf({ reading }: Ready): Aim | undefined {
  return reading.rule.find((step) => step.type === "aim");
}

/** Who came nearer to the aim, in two games that are over. */
export function verdict(ready: Ready, player: PlaySoFar, computer: PlaySoFar): "player" | "computer" | "tie" {
  const lead = order(player.aim ?? 0, computer.aim ?? 0) * (aimOf(ready)?.end === "lowest" ? -1 : 1);
  return lead > 0 ? "player" : lead < 0 ? "computer" : "tie";
}
