import type { PairOfDice } from "../die/pair-of-dice.js";

type Call = "Craps!" | "Snake eyes!" | "Box cars!";
export type Pair = readonly [number, number];

/** What the Paradise Roller calls out for the faces of two six-sided dice, if anything. */
export function callOn([first, second]: Pair): Call | undefined {
  if (first + second === 7) return "Craps!";
  if (first === 1 && second === 1) return "Snake eyes!";
  if (first === 6 && second === 6) return "Box cars!";
  return undefined;
}

export function callOf(pair: PairOfDice): Call | undefined {
  return callOn([pair.getValue1(), pair.getValue2()]);
}

/** How often each call was made in a game. */
export function tallyOf(rolls: readonly Pair[]): Record<Call, number> {
  const tally = { "Craps!": 0, "Snake eyes!": 0, "Box cars!": 0 };
  for (const call of rolls.map(callOn)) if (call) tally[call]++;
  return tally;
}
