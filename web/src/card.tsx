import type { JSX } from "preact";
import { printable } from "../../src/internal.js";

interface Props {
  readonly number: number | string | undefined;
  readonly symbols: string | undefined;
}

const SUITS = new Map([
  ["spades", "♠"],
  ["hearts", "♥"],
  ["diamonds", "♦"],
  ["clubs", "♣"],
]);

/** A card, with its number over its symbols. The four usual suits get their signs. */
export function Card({ number, symbols }: Props): JSX.Element {
  const sign = SUITS.get(symbols?.toLowerCase() ?? "");
  return (
    <span class={sign === "♥" || sign === "♦" ? "playing-card red" : "playing-card"}>
      {number !== undefined && <b>{number} </b>}
      {sign && <span class="suit" data-sign={sign} aria-hidden="true" />}
      {symbols !== undefined && (
        <span class={sign || !symbols ? "unseen" : undefined}>{printable(symbols) || "blank"}</span>
      )}
    </span>
  );
}
