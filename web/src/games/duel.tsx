import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DiceError } from "../../../src/index.js";
import {
  checkComputerName,
  checkUsername,
  Duel,
  excerpt,
  MAX_ROLLS,
  printable,
  replayDuel,
} from "../../../src/internal.js";
import { Announcer } from "../announcer.js";
import { attempt } from "../attempt.js";
import { DieFace } from "../die-face.js";
import { ignoreDoubleClick } from "../double-click.js";
import { Folded } from "../folded.js";
import { reveal } from "../reveal.js";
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

interface SavedDuel {
  readonly computer: string;
  readonly user: string;
  /** The computer's and the user's, for each roll. */
  readonly faces: readonly (readonly [number, number])[];
  /** The duel that this one replaced. */
  readonly previous?: SavedDuel | undefined;
}

export const duelStore = new Store<SavedDuel>({
  name: "duel",
  title: "The saved duel",
  version: 1,
  check(duel) {
    for (const { computer, user, faces } of [duel, duel.previous ?? duel]) {
      insist(faces.length > 0 && faces.every((pair) => pair.length === 2));
      replayDuel(computer, user, faces);
    }
  },
});

export function DuelGame(): JSX.Element {
  const saved = useStored(() => duelStore.read());
  const [typed, setTyped] = useState({ computer: saved?.computer ?? COMPUTER, user: saved?.user ?? "" });
  const [faults, setFaults] = useState<readonly string[]>([]);
  const [turn, setTurn] = useState(0);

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
    const previous = saved && { ...saved, previous: undefined };
    duelStore.write({ computer, user, faces: rolls.map(({ die1, die2 }) => [die1, die2]), previous });
    ignoreDoubleClick();
    reveal(".duel-result header");
    setTurn(turn + 1);
  }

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
        {NAMES.map(({ id, label, example }, index) => (
          <div key={id}>
            <label for={id}>{label}</label>
            <input
              id={id}
              value={typed[id]}
              onInput={(event) => setTyped({ ...typed, [id]: event.currentTarget.value })}
              placeholder={`like ${example}`}
              autocomplete="off"
              autocapitalize="off"
              aria-invalid={Boolean(faults[index])}
              aria-describedby={`${id}-fault`}
            />
            <p id={`${id}-fault`} class="fault" role="alert">
              {faults[index]}
            </p>
          </div>
        ))}
        <button type="submit" class="primary">
          {saved ? "Play a new duel" : "Play the duel"}
        </button>
      </form>
      {saved && (
        <div class="duel-result">
          <DuelRecord saved={saved} />
        </div>
      )}
      {saved?.previous && (
        <Folded title="The duel before">{() => <DuelRecord saved={saved.previous as SavedDuel} />}</Folded>
      )}
      <Announcer text={saved && turn > 0 ? sentencesOf(saved).join(" ") : ""} turn={turn} />
    </section>
  );
}

function sentencesOf({ computer, user, faces }: SavedDuel): [verdict: string, score: string] {
  const { rolls } = replayDuel(computer, user, faces);
  const won = (side: string): number => rolls.filter(({ winner }) => winner === side).length;
  const lead = won("user") - won("computer");
  const ties = ["", " One was a tie."][won("nobody")] ?? ` ${won("nobody")} were ties.`;
  return [
    lead === 0 ? "The duel is a tie." : `${printable(lead > 0 ? user : computer)} wins the duel.`,
    `${printable(user)} won ${won("user")} of the ${rolls.length} rolls, and ${printable(computer)} won ${won("computer")}.${ties}`,
  ];
}

function DuelRecord({ saved }: { readonly saved: SavedDuel }): JSX.Element {
  const { duel, rolls } = replayDuel(saved.computer, saved.user, saved.faces);
  const names = { computer: excerpt(saved.computer), user: excerpt(saved.user), nobody: "Tie" };
  const [verdict, score] = sentencesOf(saved);
  return (
    <>
      <header>
        <p class="verdict">{verdict}</p>
        <p class="hint">{score}</p>
      </header>
      <table class="duel">
        <thead>
          <tr>
            {["Roll", names.computer, names.user, "Winner"].map((heading, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rolls.map(({ die1, die2, winner }, index) => (
            <tr key={index}>
              <th scope="row">{index + 1}</th>
              <td>
                <DieFace face={die1} sides={duel.die1.getSide()} />
              </td>
              <td>
                <DieFace face={die2} sides={duel.die2.getSide()} />
              </td>
              <td>{names[winner]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
