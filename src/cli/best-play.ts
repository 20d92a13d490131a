// Solving a rule with choices, for the commands that play it or print its strategy.
import { DiceError } from "../core/errors.js";
import { wrapped } from "../format/columns.js";
import { aimsAtCheck, worthInFull } from "../format/games/play.js";
import { strategyTables } from "../format/games/strategy.js";
import { strategyCsvLines, strategyData, strategyLines } from "../format/games/strategy-text.js";
import type { Ready } from "../notation/variables.js";
import { type BestPlay, bestPlayWithin } from "../odds/best-play.js";
import { TooMuchWork } from "../odds/distribution/budget.js";
import type { RollerOptions } from "../roll/roller.js";
import { choicesIn } from "../tree/traverse.js";
import type { Shape } from "./answers.js";
import { moreEffort } from "./complain.js";
import { dieOnInterrupt } from "./exit.js";
import type { EffortFlag, FormulaFlags } from "./formula-options.js";
import { jsonLine } from "./output.js";
import { withBudget } from "./progress.js";
import { terminalWidth } from "./terminal.js";

type Flags = FormulaFlags & EffortFlag;

export function hasChoices({ reading }: Ready): boolean {
  return choicesIn(reading.rule).length > 0;
}

export function solved({ reading }: Ready, flags: Flags): BestPlay {
  const restore = dieOnInterrupt();
  try {
    return withBudget(flags.effort, (budget) => bestPlayWithin(budget, reading, flags.var));
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    const message = ["This game is too large to find its best play.", ...moreEffort(error, flags.effort)];
    throw new DiceError("LIMIT", message.join(" "));
  } finally {
    restore();
  }
}

/** What the roller needs to make any choices as best play does. */
export function playingBest(ready: Ready, flags: Flags): RollerOptions {
  return hasChoices(ready) ? { choose: solved(ready, flags).choose } : {};
}

/** `odds --strategy`. */
export function* bestPlayLines(ready: Ready, flags: Flags & Shape): Generator<string> {
  if (!hasChoices(ready)) throw new DiceError("INVALID", "This has no choose step, so it has no strategy.");
  const best = solved(ready, flags);
  const tables = strategyTables(best.strategy());
  if (flags.json)
    return yield jsonLine({
      formula: ready.reading.canonical,
      mean: best.mean,
      choices: tables.map(strategyData),
    });
  if (flags.csv) return yield* strategyCsvLines(tables);
  yield* wrapped(`Best play has ${worthInFull(best.mean, aimsAtCheck(ready))}.`, terminalWidth());
  yield "";
  if (tables.length === 0) return yield "It never comes to a choice.";
  yield* strategyLines(tables);
  yield "";
  yield* wrapped("Only what best play can come to is listed.", terminalWidth());
}
