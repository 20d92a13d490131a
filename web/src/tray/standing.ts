// How the tray stands under its scoring rule.
import { Cup, DiceError, type Roll } from "../../../src/index.js";
import { scoringOf } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Position } from "./advice-worker.js";
import { diceIn, type Tray } from "./stored.js";
import { throwsLeftIn } from "./tray.js";

export interface Standing {
  readonly fault?: DiceError;
  /** None until every die is rolled, or if the rule rolls dice of its own, which would change it at each look. */
  readonly score?: Roll | undefined;
  /** What to ask advice on. */
  readonly position?: Position;
}

export function standingOf(tray: Tray): Standing {
  const { rule, cup } = tray;
  if (!rule.trim() || !cup) return {};
  if (diceIn(tray).some(({ value }) => value === undefined)) {
    const read = attempt(() =>
      scoringOf(
        rule,
        cup.dice.map(({ sides }) => sides),
        undefined,
      ),
    );
    return read instanceof DiceError ? { fault: read } : {};
  }
  const score = attempt(() => Cup.fromJSON(cup).score(rule));
  if (score instanceof DiceError) return { fault: score };
  return {
    score: score.dice.length > cup.dice.length ? undefined : score,
    position: {
      dice: cup.dice.map(({ sides, value }) => ({ sides, value })),
      rule,
      throwsLeft: throwsLeftIn(tray),
    },
  };
}
