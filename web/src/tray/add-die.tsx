import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { readNumber } from "../../../src/internal.js";

const COMMON_SIDES = [4, 6, 8, 10, 12, 20, 100];

interface Props {
  /** Text that is no number comes as it is, so that the refusal quotes it. */
  readonly onAdd: (sides: number | string) => void;
  readonly onFault: (message: string) => void;
}

export function AddDie({ onAdd, onFault }: Props): JSX.Element {
  const [sides, setSides] = useState("");
  return (
    <form
      class="add-die"
      aria-labelledby="add-title"
      onSubmit={(event) => {
        event.preventDefault();
        if (sides.trim()) onAdd(readNumber(sides.replace(/^\s*d/i, "")) ?? sides);
        else onFault("Type a number of sides, such as 30.");
      }}
    >
      <h3 id="add-title">Add a die</h3>
      <div class="common">
        {COMMON_SIDES.map((count) => (
          <button type="button" key={count} aria-label={`Add a d${count}`} onClick={() => onAdd(count)}>
            d{count}
          </button>
        ))}
      </div>
      <div class="inline">
        <label for="sides">Sides</label>
        <input
          id="sides"
          class="short"
          inputMode="numeric"
          autocomplete="off"
          value={sides}
          onInput={(event) => setSides(event.currentTarget.value)}
        />
        <button type="submit">Add</button>
      </div>
    </form>
  );
}
