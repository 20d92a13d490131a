import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RolledDie, StoredRoll } from "../../../src/index.js";
import { fateOf, grouped, printable } from "../../../src/internal.js";
import { DieFace } from "../die-face.js";
import { countOf, outlineOf, type Step } from "./steps.js";

// More steps than this inside one would push the odds far down a phone.
const MOST_UNFOLDED = 24;

export function Working({ rolls }: { readonly rolls: readonly StoredRoll[] }): JSX.Element {
  const { steps, variables, cut } = useMemo(() => outlineOf(rolls), [rolls]);
  return (
    <div class="working">
      {variables.length > 0 && (
        <p class="given">
          With <code>{printable(variables.join(", "))}</code>
        </p>
      )}
      <Steps steps={steps} outermost />
      {cut && <p class="hint">The rest of the working is too long to show.</p>}
    </div>
  );
}

function Steps({
  steps,
  outermost,
}: {
  readonly steps: readonly Step[];
  readonly outermost?: true;
}): JSX.Element {
  return (
    <ol>
      {steps.map(
        ({ name, keyword, text, filled, value, fate, dropped, dice = [], moreDice = 0, steps }, place) => (
          <li key={place} class={dropped ? "dropped" : undefined}>
            <div class="step">
              <div class="what">
                <p>
                  {name !== undefined && <strong>{printable(name)} </strong>}
                  {keyword && <em>{keyword} </em>}
                  <code>{printable(text)}</code>
                  {filled && <span class="filled"> {printable(filled)}</span>}
                </p>
                {dice.length > 0 && <Dice dice={dice} />}
                {moreDice > 0 && (
                  <p class="hint">
                    {dice.length > 0 ? `and ${grouped(moreDice)} more` : grouped(moreDice)}{" "}
                    {moreDice === 1 ? "die" : "dice"}
                  </p>
                )}
              </div>
              <p class="value">
                {fate && <small>{fate} </small>}
                <span>{printable(value)}</span>
              </p>
            </div>
            {outermost && countOf(steps) > MOST_UNFOLDED ? (
              <details>
                <summary>Its steps</summary>
                <Steps steps={steps} />
              </details>
            ) : (
              steps.length > 0 && <Steps steps={steps} />
            )}
          </li>
        ),
      )}
    </ol>
  );
}

function Dice({ dice }: { readonly dice: readonly RolledDie[] }): JSX.Element {
  return (
    <ul class="dice">
      {dice.map((die, place) => (
        <li key={place} class={[die.kept || die.compounded ? "" : "out", ...die.marks].join(" ")}>
          {die.word === undefined ? (
            <DieFace face={die.face} sides={die.listed ? undefined : die.sides} />
          ) : (
            <span class="symbols">{printable(die.word) || <span class="unseen">blank</span>}</span>
          )}
          {[...fateOf(die), ...(die.label ? [printable(die.label)] : [])].map((word) => (
            <small key={word}>{word}</small>
          ))}
        </li>
      ))}
    </ul>
  );
}
