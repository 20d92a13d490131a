import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { StoredRoll } from "../../../src/index.js";
import { grouped, printable } from "../../../src/internal.js";
import { Dice } from "./dice.js";
import { countOf, type OutlineLine, outlineOf } from "./outline.js";

// More steps than this inside one would push the odds far down a phone.
const MOST_UNFOLDED = 24;

interface Props {
  readonly rolls: readonly StoredRoll[];
  /** As they were typed. Without this, those that the working read are shown. */
  readonly variables?: string | undefined;
}

export function Working({ rolls, variables: typed }: Props): JSX.Element {
  const { steps, variables, cut } = useMemo(() => outlineOf(rolls), [rolls]);
  // A prompt that took its default is only in the working.
  const untyped = variables.filter((each) => !typed?.includes(`${each.split(" = ")[0]} = `));
  const values = [typed ?? [], untyped].flat().join(", ");
  return (
    <div class="working">
      {values && (
        <p class="given">
          With <code>{printable(values)}</code>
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
  readonly steps: readonly OutlineLine[];
  readonly outermost?: true;
}): JSX.Element {
  return (
    <ol>
      {steps.map(
        ({ name, keyword, text, filled, value, fate, dropped, dice = [], moreDice = 0, steps }, index) => (
          <li key={index} class={dropped ? "dropped" : undefined}>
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
