// Games in play. A seed and the picks so far are all that is kept of each.
import { newSecret } from "../../../src/index.js";
import { isWholeIn } from "../../../src/internal.js";
import { insist, Store } from "../storage/store.js";
import type { Rules } from "./story.js";

const MOST_KEPT = 20;

export interface Position {
  readonly seed: string;
  /** The index of each option that was picked. */
  readonly picks: readonly number[];
}

export interface SavedGame extends Rules, Position {
  /** The game of the same rule that this one replaced. */
  readonly previous?: Position | undefined;
}

/** The most lately played last. */
export const playStore = new Store<readonly SavedGame[]>({
  name: "play",
  title: "A saved game",
  version: 1,
  check(games) {
    for (const game of games) {
      insist(typeof game.text === "string" && typeof game.variables === "object");
      for (const { seed, picks } of [game, game.previous ?? game])
        insist(typeof seed === "string" && picks.every((pick) => isWholeIn(pick, 0, Infinity)));
    }
  },
});

export function keyOfRules({ text, variables }: Rules): string {
  return JSON.stringify([text, variables]);
}

export function savedGame(rules: Rules): SavedGame | undefined {
  return playStore.read()?.find((game) => keyOfRules(game) === keyOfRules(rules));
}

export function saveGame(game: SavedGame): void {
  const others = (playStore.read() ?? []).filter((other) => keyOfRules(other) !== keyOfRules(game));
  playStore.write([...others, game].slice(-MOST_KEPT));
}

export function startGame({ text, variables }: Rules): void {
  const old = savedGame({ text, variables });
  saveGame({
    text,
    variables,
    seed: newSecret(),
    picks: [],
    previous: old && { seed: old.seed, picks: old.picks },
  });
}
