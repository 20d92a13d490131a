import type { JSX } from "preact";
import type { RolledDie } from "../../../src/index.js";
import { fateOf, printable } from "../../../src/internal.js";
import { Card } from "../card.js";
import { DieFace } from "../die-face.js";

/** Dice and cards, each with what became of it. */
export function Dice({ dice }: { readonly dice: readonly RolledDie[] }): JSX.Element {
  return (
    <ul class="dice">
      {dice.map((die, index) => (
        <li key={index} class={[die.kept || die.compounded ? "" : "out", ...die.marks].join(" ")}>
          <Face die={die} />
          {[(!die.card && die.symbols) || [], fateOf(die), die.label ?? []].flat().map((word, at) => (
            <small key={at}>{printable(word)}</small>
          ))}
        </li>
      ))}
    </ul>
  );
}

function Face({
  die: { face, sides, word, symbols, card, listed },
}: {
  readonly die: RolledDie;
}): JSX.Element {
  if (card) return <Card number={word === undefined ? face : undefined} symbols={word ?? symbols} />;
  if (word === undefined) return <DieFace face={face} sides={listed ? undefined : sides} />;
  return <span class="symbols">{printable(word) || <span class="unseen">blank</span>}</span>;
}
