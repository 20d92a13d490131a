// A game as plain data that is ready to show, so that the computer's can come from a worker.
import type { RolledDie } from "../../../src/index.js";
import {
  aimOf,
  aimsAtCheck,
  type Played,
  printable,
  type Ready,
  read,
  withVariables,
} from "../../../src/internal.js";
import type { Subject } from "../odds/subject.js";
import { totalOf } from "../rolls/total.js";

/** All that makes a game what it is. A rule with choices is always in the standard notation. */
export type Rules = Pick<Subject, "text" | "variables">;

export interface Turn {
  readonly rolled: readonly { readonly line: string; readonly dice: readonly RolledDie[] }[];
  /** What was then chosen, as in "move: hold". */
  readonly picked: string | undefined;
}

export interface Story {
  readonly turns: readonly Turn[];
  /** Once the game is over. */
  readonly results: readonly { readonly name: string | undefined; readonly text: string }[];
}

export function readyOf({ text, variables }: Rules): Ready {
  return withVariables(read(text), variables);
}

export function storyOf(ready: Ready, { turns, choices, picks, rolls = [] }: Played): Story {
  const wonOrLost =
    aimsAtCheck(ready) &&
    aimOf(ready)?.end === "highest" &&
    ready.reading.rule.some((step) => step.type === "result" && step.isAim);
  return {
    turns: turns.map((rolled, turn) => {
      const choice = choices[turn];
      return {
        rolled,
        picked: choice && printable(`${choice.name}: ${choice.options[picks[turn] as number]?.text}`),
      };
    }),
    results: rolls.map((roll) => ({
      name: roll.name,
      text: wonOrLost && roll.name === undefined ? (roll.total ? "won" : "lost") : totalOf(roll),
    })),
  };
}
