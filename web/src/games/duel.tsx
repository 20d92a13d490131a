import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DiceError } from "../../../src/index.js";
import {
  checkComputerName,
  checkUsername,
  Duel,
  MAX_ROLLS,
  printable,
  replayDuel,
} from "../../../src/internal.js";
import { Announcer } from "../announcer.js";
import { attempt } from "../attempt.js";
import { DieFace } from "../die-face.js";
import { insist, Store } from "../storage/store.js";
import { useStored } from "../storage/use-stored.js";

const COMPUTER = "abc-1234";
const NAMES = [
  {
    id: "computer",
    label: "Computer name",
    example: COMPUTER,
    check: checkComputerName,
    missing: `Give the computer a name, like ${COMPUTER}.`,
  },
  { id: "user", label: "Username", example: "Johny", check: checkUsername, missing: "Type your name." },
] as const;
const WINNERS = { computer: "Computer", user: "User", nobody: "Tie" };

interface SavedDuel {
  readonly computer: string;
  readonly user: string;
  /** The computer's and the user's, for each roll. */
  readonly faces: readonly (readonly [number, number])[];
}

export const duelStore = new Store<SavedDuel>({
  name: "duel",
  title: "The saved duel",
  version: 1,
  check({ computer, user, faces }) {
    insist(faces.length > 0 && faces.every((pair) => pair.length === 2));
    replayDuel(computer, user, faces);
  },
});

export function DuelGame(): JSX.Element {
  const saved = useStored(() => duelStore.read());
  const [typed, setTyped] = useState({ computer: saved?.computer ?? COMPUTER, user: saved?.user ?? "" });
  const [faults, setFaults] = useState<readonly string[]>([]);
  const [turn, setTurn] = useState(0);
  const played = saved && replayDuel(saved.computer, saved.user, saved.faces);

  function play(form: HTMLFormElement): void {
    const found = NAMES.map(({ id, check, missing }) => {
      const name = attempt(() => check(typed[id].trim()));
      if (!(name instanceof DiceError)) return "";
      // A blank name is not worth quoting, and a username has no other fault.
      return attempt(() => checkUsername(typed[id])) instanceof DiceError ? missing : name.message;
    });
    setFaults(found);
    if (found.some(Boolean)) {
      form.querySelectorAll("input")[found.findIndex(Boolean)]?.focus();
      return;
    }
    const [computer, user] = [typed.computer.trim(), typed.user.trim()];
    const duel = new Duel(computer, user);
    const rolls = Array.from({ length: MAX_ROLLS }, () => duel.roll());
    duelStore.write({ computer, user, faces: rolls.map(({ die1, die2 }) => [die1, die2]) });
    setTurn(turn + 1);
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
              value={typed[id]}
              onInput={(event) => setTyped({ ...typed, [id]: event.currentTarget.value })}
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
          {played ? "Play a new duel" : "Play the duel"}
        </button>
      </form>
      {played && (
        <div class="duel-result">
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
      <Announcer text={played && turn > 0 ? `${played.duel.score()}. ${verdict}` : ""} turn={turn} />
    </section>
  );
}
