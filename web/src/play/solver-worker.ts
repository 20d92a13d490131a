import { type BestPlay, bestPlay, DiceError, rollAll } from "../../../src/index.js";
import {
  aimsAtCheck,
  computersTurn,
  MOST_EFFORT,
  positionInWords,
  ranked,
  replay,
  slipInWords,
  slipsOf,
  strategyCsvLines,
  strategyTables,
  TooMuchWork,
  verdict,
  worthInWords,
} from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Replies, Request, Unsolved } from "./solver.js";
import { readyOf, storyOf } from "./story.js";

const MOST_ROWS = 300;

/** A game asks again at each hint. */
let solved: { readonly key: string; readonly best: BestPlay | DiceError } | undefined;

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  const { rules, mostEffort } = data;
  const key = JSON.stringify([rules, mostEffort]);
  if (solved?.key !== key) {
    const options = { variables: rules.variables, effort: mostEffort ? MOST_EFFORT : 1 };
    solved = { key, best: attempt(() => bestPlay(rules.text, options)) };
  }
  const { best } = solved;
  const reply = best instanceof DiceError ? best : attempt(() => answer(data, best));
  postMessage(reply instanceof DiceError ? unsolved(reply, mostEffort) : reply);
});

function unsolved(error: DiceError, mostEffort: boolean): Unsolved {
  return error instanceof TooMuchWork
    ? { message: "This game is too large to solve.", effortMayDo: error.effortMayDo && !mostEffort }
    : { message: error.message };
}

function answer({ want, rules, seed, picks }: Request, best: BestPlay): Replies[keyof Replies] {
  const ready = readyOf(rules);
  const ofCheck = aimsAtCheck(ready);
  const worth = worthInWords(best.mean, ofCheck);
  switch (want) {
    case "roll":
      return {
        rolls: rollAll(rules.text, { variables: rules.variables, choose: best.choose }).map((roll) =>
          roll.toJSON(),
        ),
      };
    case "strategy": {
      const tables = strategyTables(best.strategy());
      return {
        worth,
        tables: tables.map(({ rows, ...table }) => ({
          ...table,
          rows: rows.slice(0, MOST_ROWS),
          unshown: Math.max(rows.length - MOST_ROWS, 0),
        })),
        csv: new Blob([`${[...strategyCsvLines(tables)].join("\n")}\n`], { type: "text/csv;charset=utf-8" }),
      };
    }
    case "hint": {
      const { waiting } = replay(ready, seed, picks);
      return {
        options: (waiting ? ranked(waiting, best) : []).map(({ option, mean, cost }) => ({
          option,
          worth: worthInWords(mean, ofCheck),
          best: cost.numerator === 0n,
        })),
      };
    }
    case "review": {
      const [played, computer] = [replay(ready, seed, picks), computersTurn(ready, seed, best)];
      return {
        worth,
        slips: slipsOf(played.choices, picks, best).map((slip) => ({
          turn: slip.turn,
          position: positionInWords(slip.choice),
          words: slipInWords(slip, ofCheck),
        })),
        computer: storyOf(ready, computer),
        winner: verdict(ready, played, computer),
      };
    }
  }
}
