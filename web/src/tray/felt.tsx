import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DieFace } from "../die-face.js";
import type { TrayDie } from "./stored.js";

const MOST_AT_FULL_SIZE = 10;

interface Props {
  readonly dice: readonly TrayDie[];
  readonly throws: number;
  /** Whether the last change was a throw, so that the dice it rolled tumble. */
  readonly tumbling: boolean;
  /** Whether a tap removes a die, in place of freezing it. */
  readonly removing: boolean;
  /** The indexes of the best dice to freeze. */
  readonly best: readonly number[];
  readonly onTap: (index: number) => void;
}

/** The dice. Its height never changes, so the controls under it stay put. */
export function Felt({ dice, throws, tumbling, removing, best, onTap }: Props): JSX.Element {
  const felt = useRef<HTMLUListElement>(null);
  const count = useRef(dice.length);

  useLayoutEffect(() => {
    if (dice.length === count.current + 1) felt.current?.scrollTo(0, felt.current.scrollHeight);
    count.current = dice.length;
  }, [dice.length]);

  function tap(index: number): void {
    onTap(index);
    // On another die or a button, a second press of the key would remove or roll.
    if (removing) felt.current?.focus({ preventScroll: true });
  }

  return (
    <ul
      ref={felt}
      class={dice.length > MOST_AT_FULL_SIZE ? "felt hand crowded" : "felt hand"}
      tabIndex={-1}
      aria-label="Dice"
    >
      {dice.length === 0 && <li class="empty">The tray is empty. Add a die below.</li>}
      {dice.map(({ sides, value, frozen }, index) => (
        <li key={index}>
          <button
            type="button"
            class={[
              "tray-die",
              frozen ? "frozen" : "",
              removing ? "removable" : best.includes(index) ? "best" : "",
            ].join(" ")}
            aria-pressed={removing ? undefined : frozen}
            onClick={() => tap(index)}
          >
            <span class="unseen">
              {removing ? "Remove" : "Freeze"} die {index + 1}, a d{sides}{" "}
              {value === undefined ? "not rolled" : `showing ${value}`}.
              {best.includes(index) && " One of the best to freeze."}
            </span>
            <span key={throws} class={tumbling && !frozen ? "tumble" : undefined}>
              <DieFace face={value} sides={sides} decorative />
            </span>
            <span class="caption">{frozen ? "Frozen" : `d${sides}`}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
