import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../../src/core/quote.js";
import { checkComputerName, checkUsername } from "../../../src/die/rules.js";
import { Duel, type DuelRoll, MAX_ROLLS } from "../../../src/games/duel.js";
import { DiceError } from "../../../src/index.js";
import { Announcer } from "../announcer.js";
import { attempt } from "../attempt.js";
import { DieFace } from "../die-face.js";

const NAMES = [
  { id: "computer", label: "Computer name", example: "abc-1234", check: checkComputerName },
  { id: "user", label: "Username", example: "Johny", check: checkUsername },
];
const WINNERS = { computer: "Computer", user: "User", nobody: "Tie" };

interface Played {
  readonly duel: Duel;
  readonly rolls: readonly DuelRoll[];
  readonly turn: number;
}

export function DuelGame(): JSX.Element {
  const [faults, setFaults] = useState<readonly string[]>([]);
  const [played, setPlayed] = useState<Played>();

  function play(form: HTMLFormElement): void {
    const typed = new FormData(form);
    const names = NAMES.map(({ id, check }) => attempt(() => check(String(typed.get(id)).trim())));
    setFaults(names.map((name) => (name instanceof DiceError ? name.message : "")));
    const [computer, user] = names;
    if (typeof computer !== "string" || typeof user !== "string") {
      form.querySelectorAll("input")[typeof computer === "string" ? 1 : 0]?.focus();
      return;
    }
    const duel = new Duel(computer, user);
    setPlayed({
      duel,
      rolls: Array.from({ length: MAX_ROLLS }, () => duel.roll()),
      turn: (played?.turn ?? 0) + 1,
    });
  }

  const verdict = played ? printable(played.duel.verdict()) : "";
  return (
    <section class="card" aria-labelledby="duel-title">
      <h2 id="duel-title">Duel</h2>
      <p class="hint">
        Your die against the computer's, {MAX_ROLLS} times. The higher wins a roll; a tie counts for nobody.
      </p>
      <form
        class="names"
        onSubmit={(event) => {
          event.preventDefault();
          play(event.currentTarget);
        }}
      >
        {NAMES.map(({ id, label, example }, place) => (
          <div key={id}>
            <label for={id}>{label}</label>
            <input
              id={id}
              name={id}
              placeholder={`like ${example}`}
              autocomplete="off"
              autocapitalize="off"
              aria-invalid={Boolean(faults[place])}
              aria-describedby={`${id}-fault`}
            />
            <p id={`${id}-fault`} class="fault" role="alert">
              {faults[place]}
            </p>
          </div>
        ))}
        <button type="submit" class="primary">
          Play the duel
        </button>
      </form>
      {played && (
        <div key={played.turn} class="duel-result">
          <p class="verdict">{verdict}</p>
          <p class="hint">{played.duel.score()}</p>
          <table class="duel">
            <thead>
              <tr>
                <th scope="col">Roll</th>
                <th scope="col">Die1, computer</th>
                <th scope="col">Die2, user</th>
                <th scope="col">Winner</th>
              </tr>
            </thead>
            <tbody>
              {played.rolls.map(({ die1, die2, winner }, place) => (
                <tr key={place}>
                  <th scope="row">{place + 1}</th>
                  <td>
                    <DieFace face={die1} sides={played.duel.die1.getSide()} />
                  </td>
                  <td>
                    <DieFace face={die2} sides={played.duel.die2.getSide()} />
                  </td>
                  <td>{WINNERS[winner]}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Announcer text={played ? `${played.duel.score()}. ${verdict}` : ""} turn={played?.turn} />
    </section>
  );
}
