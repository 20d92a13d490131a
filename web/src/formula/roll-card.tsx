import type { JSX } from "preact";
import { shortTotal } from "../../../src/format/odds/figures.js";
import { fateOf, isNumbered } from "../../../src/format/roll/fate.js";
import { formatRoll, type Roll } from "../../../src/index.js";
import { showTotal, TEXT } from "../../../src/roll/line.js";
import { Announcer } from "../announcer.js";
import { DieFace } from "../die-face.js";

const MOST_DRAWN = 60;
const LONGEST_LINE = 120;

export interface Rolled {
  readonly roll: Roll;
  /** The formula, dialect and variables that were rolled. */
  readonly subject: string;
  readonly turn: number;
}

export function RollCard({ rolls }: { readonly rolls: readonly Rolled[] }): JSX.Element {
  const [latest, ...earlier] = rolls;
  const line = ({ roll }: Rolled): string => formatRoll(roll, { maxLength: LONGEST_LINE });
  return (
    <section class="card roll" aria-labelledby="roll-title">
      <h2 id="roll-title">Roll</h2>
      {latest ? (
        <Result key={latest.turn} roll={latest.roll} />
      ) : (
        <p class="hint">Press Enter in a formula to roll it.</p>
      )}
      {earlier.length > 0 && (
        <>
          <h3 id="recent-title">Recent rolls</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard */}
          <ol class="recent" tabIndex={0} aria-labelledby="recent-title">
            {earlier.map((each) => (
              <li key={each.turn}>{line(each)}</li>
            ))}
          </ol>
        </>
      )}
      <Announcer text={latest ? `Rolled ${line(latest)}` : ""} turn={latest?.turn} />
    </section>
  );
}

function Result({ roll }: { readonly roll: Roll }): JSX.Element {
  const { dice } = roll;
  return (
    <>
      <p class="result">
        <strong class="big">{showTotal(roll, { ...TEXT, total: () => shortTotal(roll.total) })}</strong>{" "}
        <code>{TEXT.words(roll.formula)}</code>
      </p>
      <ul class="dice">
        {dice.slice(0, MOST_DRAWN).map((die, place) => (
          <li key={place} class={[die.kept || die.compounded ? "" : "out", ...die.marks].join(" ")}>
            <span class="tumble">
              <DieFace face={die.face} sides={isNumbered(die, roll) ? die.sides : undefined} />
            </span>
            {[...fateOf(die), ...(die.label ? [TEXT.words(die.label)] : [])].map((word) => (
              <small key={word}>{word}</small>
            ))}
          </li>
        ))}
      </ul>
      {dice.length > MOST_DRAWN && <p class="hint">and {dice.length - MOST_DRAWN} more dice</p>}
    </>
  );
}
