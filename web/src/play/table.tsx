import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Choice, DiceError } from "../../../src/index.js";
import { excerpt, positionInWords, replay } from "../../../src/internal.js";
import { Announcer } from "../announcer.js";
import { attempt } from "../attempt.js";
import { ignoreDoubleClick } from "../double-click.js";
import { Folded } from "../folded.js";
import { reveal } from "../reveal.js";
import { useStored } from "../storage/use-stored.js";
import { Asking } from "./asking.js";
import { Scores, Slips } from "./ending.js";
import { GameRecord, Rolled } from "./record.js";
import { type SavedGame, savedGame, saveGame, startGame } from "./saved.js";
import { type Hint, useSolver } from "./solver.js";
import { type Rules, readyOf, type Story, storyOf } from "./story.js";

const MOST_HINTED = 4;

/** One rule, played by a person. Give it a new key for another rule. */
export function Table({ rules }: { readonly rules: Rules }): JSX.Element | null {
  const saved = useStored(() => savedGame(rules));
  useLayoutEffect(() => {
    if (!saved) startGame(rules);
  }, [saved]);
  return saved ? <Game game={saved} /> : null;
}

function Game({ game }: { readonly game: SavedGame }): JSX.Element {
  const { text, variables, seed, picks, previous } = game;
  const rules = { text, variables };
  const moment = `${seed} ${picks.length}`;
  const [hinted, setHinted] = useState<string>();
  const [mostEffort, setMostEffort] = useState(false);
  const played = useMemo(
    () =>
      attempt(() => {
        const ready = readyOf(rules);
        const soFar = replay(ready, seed, picks);
        return { waiting: soFar.waiting, story: storyOf(ready, soFar) };
      }),
    [moment],
  );
  const { waiting, story } = played instanceof DiceError ? {} : played;
  const want = story && !waiting ? "review" : hinted === moment ? "hint" : undefined;
  const reply = useSolver(want && { want, rules, mostEffort, seed, picks });
  const hint = reply && "options" in reply ? reply : undefined;
  const review = reply && "slips" in reply ? reply : undefined;

  useLayoutEffect(() => reveal(".position-in-play"), []);

  function act(change: () => void): void {
    ignoreDoubleClick();
    change();
    reveal(".position-in-play");
  }

  function pick(option: number): void {
    act(() => saveGame({ ...game, picks: [...picks, option] }));
    // The button that had the focus may be gone.
    setTimeout(() => {
      if (document.activeElement === document.body)
        document.querySelector<HTMLElement>(".position-in-play")?.focus({ preventScroll: true });
    });
  }

  return (
    <>
      <div class="position-in-play" tabIndex={-1}>
        {played instanceof DiceError && (
          <p class="refusal" role="alert">
            This game cannot go on. {played.message}
          </p>
        )}
        {story && waiting && <Asking key={seed} choice={waiting} story={story} hint={hint} onPick={pick} />}
        {story && !waiting && (
          <div class="felt table">
            <Rolled key={moment} turns={story.turns} drawn />
            <Scores story={story} review={review} />
          </div>
        )}
      </div>
      <div class="row">
        {waiting && (
          <button
            type="button"
            onClick={() => {
              setHinted(moment);
              reveal(".solver");
            }}
          >
            Hint
          </button>
        )}
        <button
          type="button"
          class={waiting ? "start-again" : "primary"}
          onClick={() => act(() => startGame(rules))}
        >
          {waiting ? "Start again" : "Play again"}
        </button>
        {previous && (
          <button
            type="button"
            class="quiet"
            onClick={() => act(() => saveGame({ ...rules, ...previous, previous: { seed, picks } }))}
          >
            Back to the last game
          </button>
        )}
      </div>
      <div class={want ? "solver asked" : "solver"} role="status">
        {want && !reply && <p class="hint">Working out the best play…</p>}
        {hint && waiting && <Hints hint={hint} choice={waiting} />}
        {review && <Slips review={review} />}
        {reply && "message" in reply && (
          <div class="offer">
            <p>
              {reply.message} You can play it, but with no {waiting ? "hints" : "computer to beat"}.
            </p>
            {reply.effortMayDo && (
              <button type="button" onClick={() => setMostEffort(true)}>
                Use more effort
              </button>
            )}
          </div>
        )}
      </div>
      {story && <Folded title="Your rolls and picks">{() => <GameRecord story={story} />}</Folded>}
      <Announcer text={story ? spoken(story, waiting) : ""} turn={picks.length} />
    </>
  );
}

function Hints({ hint, choice }: { readonly hint: Hint; readonly choice: Choice }): JSX.Element {
  return (
    <ol class="hints">
      {hint.options.slice(0, MOST_HINTED).map(({ option, worth, best }) => (
        <li key={option}>
          {best && "★ Best: "}
          <strong>{excerpt(choice.options[option]?.text ?? "")}</strong> has {worth}.
        </li>
      ))}
    </ol>
  );
}

function spoken({ turns, results }: Story, waiting: Choice | undefined): string {
  const rolled = turns.at(-1)?.rolled.map(({ line }) => line) ?? [];
  const next = waiting
    ? [positionInWords(waiting), `Choose ${waiting.name}`]
    : [`The game is over: ${results.map(({ text }) => text).join(", ")}`];
  return `${[...rolled, ...next].filter(Boolean).join(". ")}.`;
}
