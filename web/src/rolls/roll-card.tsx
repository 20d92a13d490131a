import type { JSX } from "preact";
import { shortTotal } from "../../../src/format/odds/figures.js";
import { fateOf } from "../../../src/format/roll/fate.js";
import { showTotal } from "../../../src/roll/line.js";
import type { RollData } from "../../../src/roll/result.js";
import { TEXT } from "../../../src/roll/style.js";
import { Announcer } from "../announcer.js";
import { DieFace } from "../die-face.js";
import type { KeptEntry } from "./history.js";

const MOST_DRAWN = 60;

interface Props {
  readonly entry: KeptEntry | undefined;
  /** Whether it was rolled here, since the page was opened. */
  readonly fresh: boolean;
  /** Whether a roll was refused since. */
  readonly refused: boolean;
}

export function RollCard({ entry, fresh, refused }: Props): JSX.Element {
  const hint = entry ? `Number ${entry.number}` : "Press Enter in a formula to roll it.";
  const lines = entry?.results.map(({ line }) => line).join("; ");
  return (
    <section class="card roll" aria-labelledby="roll-title">
      <div class="card-head">
        <h2 id="roll-title">Roll</h2>
        <p class={refused ? "fault" : "hint"}>
          {refused ? `Not rolled.${entry ? " This is the roll before." : ""}` : hint}
        </p>
      </div>
      {entry && (
        <div key={entry.key} class={["results", fresh ? "tumble" : "", refused ? "stale" : ""].join(" ")}>
          {entry.results.map(({ line, roll }, place) =>
            roll ? <Result key={place} roll={roll} /> : <code key={place}>{line}</code>,
          )}
        </div>
      )}
      <Announcer text={refused ? "Not rolled." : fresh ? `Rolled ${lines}` : ""} turn={entry?.number} />
    </section>
  );
}

function Result({ roll }: { readonly roll: RollData }): JSX.Element {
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
            <DieFace face={die.face} sides={die.listed ? undefined : die.sides} />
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
