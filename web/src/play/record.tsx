import type { JSX } from "preact";
import { Dice } from "../rolls/dice.js";
import type { Story } from "./story.js";

const MOST_ON_FELT = 6;
const MOST_DICE = 30;
const MOST_LINES = 300;

interface Props {
  readonly turns: Story["turns"];
  /** Whether to draw the dice, as well as tell them. */
  readonly drawn: boolean;
}

/** What has happened since the last pick. */
export function Rolled({ turns, drawn }: Props): JSX.Element {
  const rolled = turns.at(-1)?.rolled ?? [];
  const picked = turns.at(-2)?.picked;
  return (
    <>
      <p class="picked">{picked ? `You picked ${picked}` : "A new game"}</p>
      {rolled.length > MOST_ON_FELT && <p>{rolled.length - MOST_ON_FELT} earlier rolls are in the record.</p>}
      <ul class="rolled tumble">
        {rolled.slice(-MOST_ON_FELT).map(({ line, dice }, index) => (
          <li key={index}>
            {drawn && <Dice dice={dice.slice(0, MOST_DICE)} />}
            <code>{line}</code>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Every roll and pick of a game, in order. */
export function GameRecord({ story }: { readonly story: Story }): JSX.Element {
  const lines = story.turns.flatMap(({ rolled, picked }) => [
    ...rolled.map(({ line }) => <code>{line}</code>),
    ...(picked ? [<strong>{picked}</strong>] : []),
  ]);
  return (
    <ol class="record">
      {lines.length > MOST_LINES && <li class="hint">These are the last {MOST_LINES} lines.</li>}
      {lines.slice(-MOST_LINES).map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ol>
  );
}
