import type { JSX } from "preact";
import { printable } from "../../../src/internal.js";
import { Folded } from "../folded.js";
import { GameRecord } from "./record.js";
import type { Review } from "./solver.js";
import type { Story } from "./story.js";

const VERDICTS = {
  player: "You beat the computer.",
  computer: "The computer beats you.",
  tie: "You and the computer tie.",
};

/** The player's results beside the computer's, once it has played. */
export function Scores({
  story,
  review,
}: {
  readonly story: Story;
  readonly review: Review | undefined;
}): JSX.Element {
  const side = (who: string, { results }: Story): JSX.Element => (
    <div>
      <h3>{who}</h3>
      {results.map(({ name, text }, index) => (
        <p key={index}>
          {name !== undefined && `${printable(name)} `}
          <strong class="big">{text}</strong>
        </p>
      ))}
    </div>
  );
  return (
    <div class="scores">
      {side("You", story)}
      {review && side("The computer", review.computer)}
      {review && <p class="verdict">{VERDICTS[review.winner]}</p>}
    </div>
  );
}

export function Slips({ review: { slips, worth, computer } }: { readonly review: Review }): JSX.Element {
  return (
    <>
      <p>
        {slips.length === 0
          ? "You made no slip."
          : `You made ${slips.length === 1 ? "one slip" : `${slips.length} slips`}.`}{" "}
        Best play has {worth}.
      </p>
      {slips.length > 0 && (
        <ol class="slips">
          {slips.map(({ turn, position, words }) => (
            <li key={turn}>
              <small>
                Choice {turn + 1}
                {position && `, with ${position}`}
              </small>
              <p>{words}</p>
            </li>
          ))}
        </ol>
      )}
      <Folded title="The computer's turn">{() => <GameRecord story={computer} />}</Folded>
    </>
  );
}
