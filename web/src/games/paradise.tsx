import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PairOfDice } from "../../../src/index.js";
import { callOn, isWholeIn, type Pair, tallyOf } from "../../../src/internal.js";
import { Action } from "../action.js";
import { Announcer } from "../announcer.js";
import { DieFace } from "../die-face.js";
import { Folded } from "../folded.js";
import { NumberedList } from "../numbered-list.js";
import { reveal } from "../reveal.js";
import { insist, Store } from "../storage/store.js";
import { useStored } from "../storage/use-stored.js";

const MOST_LISTED = 500;

interface Games {
  readonly rolls: readonly Pair[];
  /** The rolls of the game before this one. */
  readonly previous: readonly Pair[];
}

export const paradiseStore = new Store<Games>({
  name: "paradise",
  title: "The saved Paradise Roller",
  version: 1,
  check({ rolls, previous }) {
    for (const game of [rolls, previous])
      insist(game.every(([a, b]) => isWholeIn(a, 1, 6) && isWholeIn(b, 1, 6)));
  },
});

function storedGames(): Games {
  return paradiseStore.read() ?? { rolls: [], previous: [] };
}

export function ParadiseGame(): JSX.Element {
  const { rolls, previous } = useStored(storedGames);
  const [news, setNews] = useState("");
  const pair = rolls.at(-1);
  const recorded = pair ? rolls : previous;

  function roll(): void {
    const dice = new PairOfDice();
    dice.roll();
    const rolled: Pair = [dice.getValue1(), dice.getValue2()];
    const games = storedGames();
    paradiseStore.write({ ...games, rolls: [...games.rolls, rolled] });
    setNews(`Roll ${games.rolls.length + 1}: ${lineOf(rolled)}`);
    reveal(".felt.paradise");
  }

  function startAgain(): void {
    paradiseStore.write({ rolls: [], previous: storedGames().rolls });
    setNews("A new game.");
  }

  return (
    <section class="card" aria-labelledby="paradise-title">
      <h2 id="paradise-title">Paradise Roller</h2>
      <p class="hint">Roll a pair of dice. A 7, two 1s and two 6s each get a call.</p>
      <div class="felt paradise">
        <div key={rolls.length} class={pair && news ? "pair tumble" : "pair"}>
          <DieFace face={pair?.[0]} sides={6} decorative />
          <DieFace face={pair?.[1]} sides={6} decorative />
        </div>
        <p>{pair ? `Roll ${rolls.length}: ${pair.join(" & ")}` : "Welcome to the Paradise Roller"}</p>
        <p class="call">{pair && callOn(pair)}</p>
      </div>
      <div class="game-controls">
        <button type="button" class="primary" onClick={roll}>
          {pair ? "Roll again" : "Roll the dice"}
        </button>
        <Action can={pair !== undefined} onClick={startAgain}>
          New game
        </Action>
      </div>
      {recorded.length > 0 && <GameRecord title={pair ? "This game" : "The last game"} rolls={recorded} />}
      {pair && previous.length > 0 && (
        <Folded title="The game before">{() => <GameRecord title="The last game" rolls={previous} />}</Folded>
      )}
      <Announcer text={news} />
    </section>
  );
}

function lineOf(pair: Pair): string {
  return `${pair.join(" & ")} ${callOn(pair) ?? ""}`.trimEnd();
}

function GameRecord({
  title,
  rolls,
}: {
  readonly title: string;
  readonly rolls: readonly Pair[];
}): JSX.Element {
  const first = Math.max(0, rolls.length - MOST_LISTED);
  const items = rolls
    .slice(first)
    .map((pair, index) => ({ number: first + index + 1, content: lineOf(pair) }));
  return (
    <>
      <h3>{title}</h3>
      <dl class="tally">
        {Object.entries({ Rolls: rolls.length, ...tallyOf(rolls) }).map(([term, count]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{count}</dd>
          </div>
        ))}
      </dl>
      <NumberedList label={`${title}, newest first`} items={items} />
    </>
  );
}
