import type { JSX } from "preact";
import { GAMES, gameNamed, letterOf, printable } from "../../../src/internal.js";
import { addressOf, type State } from "../address.js";
import { CopyLink } from "../copy-link.js";
import { ignoreDoubleClick } from "../double-click.js";
import { linesOf } from "../formula/lines.js";
import { languageOf } from "../language.js";
import { valuesOf } from "../odds/subject.js";
import { reveal } from "../reveal.js";
import type { Address } from "../use-address.js";
import { keyOfRules } from "./saved.js";
import type { Rules } from "./story.js";
import { Table } from "./table.js";

interface Chosen {
  readonly title: string;
  readonly about?: string;
  readonly rules: Rules;
  readonly link: string;
  readonly own: boolean;
}

/** The address names a game that is shipped, or one of its own formulas by its letter. */
function chosenIn(state: State): Chosen | undefined {
  const shipped = gameNamed(state.game ?? "");
  if (shipped)
    return {
      ...shipped,
      rules: { text: shipped.rule, variables: {} },
      link: `?view=games&game=${shipped.name}`,
      own: false,
    };
  const line = linesOf(state).find(({ index, choices }) => choices && letterOf(index) === state.game);
  if (!line) return undefined;
  const { text, variables } = line.subject;
  const about = valuesOf(variables) && printable(`With ${valuesOf(variables)}.`);
  return { title: "Your own game", about, rules: { text, variables }, link: addressOf(state), own: true };
}

/** The list of games with choices, or the one that is being played. */
export function PlayCard({ state, change }: Address): JSX.Element {
  const chosen = chosenIn(state);

  function choose(game: string | undefined): void {
    ignoreDoubleClick();
    change({ view: "games", game });
    setTimeout(() => document.getElementById("play-title")?.focus({ preventScroll: true }));
    reveal("#play-title");
  }

  function openRule({ own, title, rules }: Chosen): void {
    ignoreDoubleClick();
    if (own) change({ view: "formula" });
    else change({ view: "formula", formulas: [rules.text], ...languageOf("standard") }, `Opened ${title}.`);
    scrollTo(0, 0);
  }

  return (
    <section class={chosen ? "card play playing" : "card play"} aria-labelledby="play-title">
      <div class="card-head">
        <h2 id="play-title" tabIndex={-1}>
          {chosen?.title ?? "Games with choices"}
        </h2>
        {chosen && (
          <button type="button" class="quiet" onClick={() => choose(undefined)}>
            All games
          </button>
        )}
      </div>
      {chosen ? (
        <>
          {chosen.about && <p class="hint">{chosen.about}</p>}
          <Table key={keyOfRules(chosen.rules)} rules={chosen.rules} />
          <div class="row more">
            <button type="button" class="quiet" onClick={() => openRule(chosen)}>
              Its rule and best play
            </button>
            <CopyLink address={chosen.link} />
          </div>
        </>
      ) : (
        <>
          {state.game && <p class="fault">This link names a game that is not here.</p>}
          <p class="hint">
            Play against the computer, which never makes a slip. Any rule with a choice can be played too.
          </p>
          <ul class="shipped">
            {GAMES.map(({ name, title, about }) => (
              <li key={name}>
                <button type="button" onClick={() => choose(name)}>
                  <strong>{title}</strong> <span>{about}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
