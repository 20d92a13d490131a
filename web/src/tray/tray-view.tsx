import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { DiceError } from "../../../src/index.js";
import { Action } from "../action.js";
import { Announcer } from "../announcer.js";
import { attempt } from "../attempt.js";
import { ignoreDoubleClick } from "../double-click.js";
import { reveal } from "../reveal.js";
import { useStored } from "../storage/use-stored.js";
import { useWorker } from "../use-worker.js";
import { AddDie } from "./add-die.js";
import type { Counsel, Position } from "./advice-worker.js";
import { Felt } from "./felt.js";
import { Scoring } from "./scoring.js";
import { standingOf } from "./standing.js";
import { diceIn, type Tray, trayStore } from "./stored.js";
import {
  allUnfrozen,
  emptied,
  frozenOnly,
  newTurn,
  storedTray,
  sumOf,
  thrown,
  toggled,
  undone,
  withDie,
  withoutDie,
} from "./tray.js";

const adviceWorker = (): Worker =>
  new Worker(new URL("./advice-worker.ts", import.meta.url), { type: "module" });

export function TrayView(): JSX.Element {
  const tray = useStored(storedTray);
  const [news, setNews] = useState({ text: "", turn: 0, thrown: false });
  const [fault, setFault] = useState("");
  // The controls that add and remove dice may be a screen away from the felt, so they have their own message.
  const [setup, setSetup] = useState({ text: "", failed: false });
  const [removeMode, setRemoveMode] = useState(false);

  const dice = diceIn(tray);
  const throws = tray.cup?.throws ?? 0;
  const frozen = dice.filter((die) => die.frozen).length;
  const removing = removeMode && dice.length > 0;
  const standing = useMemo(() => standingOf(tray), [tray]);
  const counsel: Counsel | undefined = useWorker<Position, Counsel>(adviceWorker, standing.position);
  const best = (standing.position?.throwsLeft && counsel?.freeze) || [];
  const lastChange = tray.undo.at(-1)?.change;

  /** Starts from what is stored now, which another tab may have changed. */
  function apply(change: (tray: Tray) => Tray, said: string | ((next: Tray) => string)): void {
    const next = attempt(() => change(storedTray()));
    setFault(next instanceof DiceError ? next.message : "");
    setSetup({ text: "", failed: false });
    if (next instanceof DiceError) return;
    trayStore.write(next);
    const sum = sumOf(diceIn(next));
    const text = `${typeof said === "string" ? said : said(next)}${sum ? ` The sum is ${sum}.` : ""}`;
    setNews({ text, turn: news.turn + 1, thrown: change === thrown });
  }

  /** Anything but a removal ends removing, so that a later tap to freeze takes no die away. */
  function play(...change: Parameters<typeof apply>): void {
    setRemoveMode(false);
    apply(...change);
    reveal(".felt.hand");
  }

  function setUp(change: (tray: Tray) => Tray, said: string): void {
    const next = attempt(() => change(storedTray()));
    setRemoveMode(false);
    if (next instanceof DiceError) {
      tell(next.message, true);
      return;
    }
    apply(() => next, said);
    tell(`${said} ${next.cup ? `The tray has ${countOf(next)}.` : "Undo brings the dice back."}`, false);
  }

  function tell(text: string, failed: boolean): void {
    setSetup({ text, failed });
    reveal(".setup .prompt");
  }

  function roll(): void {
    ignoreDoubleClick();
    play(thrown, spokenThrow);
  }

  function tap(index: number): void {
    const die = dice[index];
    if (removing) {
      ignoreDoubleClick();
      apply((now) => withoutDie(now, index), `Removed a d${die?.sides}.`);
    } else play((now) => toggled(now, index), `${die?.frozen ? "Unfroze" : "Froze"} the ${die?.value}.`);
  }

  return (
    <section class="card tray" aria-labelledby="tray-title">
      <div class="tray-head">
        <h2 id="tray-title">Tray</h2>
        <p class="hint turn">{progressOf(tray)}</p>
        <p class="sum">
          Sum <strong class="big">{sumOf(dice) ?? "–"}</strong>
        </p>
      </div>
      <Felt dice={dice} throws={throws} tumbling={news.thrown} removing={removing} best={best} onTap={tap} />
      <div class="prompt">
        <p class="fault" role="alert">
          {fault}
        </p>
        {!fault && (
          <p class="hint">
            {removing
              ? "Tap a die to remove it."
              : throws > 0
                ? "Tap a die to freeze or unfreeze it."
                : "Roll, then tap a die to freeze it."}
            {!removing && throws > 0 && Boolean(tray.before?.length) && (
              <small>The throw before: {tray.before?.join(", ")}</small>
            )}
          </p>
        )}
      </div>
      <div class="controls">
        <Action class="primary" can={frozen < dice.length} onClick={roll}>
          {frozen > 0 ? "Roll the rest" : "Roll all"}
        </Action>
        <Action can={frozen > 0} onClick={() => play(allUnfrozen, "Unfroze every die.")}>
          Unfreeze all
        </Action>
        <Action can={throws > 0} onClick={() => play(newTurn, "A new turn.")}>
          New turn
        </Action>
        <Action
          can={lastChange !== undefined}
          label={lastChange && `Undo ${lastChange}`}
          onClick={() => play(undone, `Undid ${lastChange}.`)}
        >
          Undo
        </Action>
      </div>
      <Scoring
        tray={tray}
        standing={standing}
        counsel={counsel}
        onChange={(changes) => trayStore.write({ ...storedTray(), ...changes })}
        onFreeze={(indexes) => play((now) => frozenOnly(now, indexes), "Froze the best dice.")}
      />
      <div class="setup">
        <AddDie
          onAdd={(sides) => setUp((now) => withDie(now, sides), `Added a d${sides}.`)}
          onFault={(message) => tell(message, true)}
        />
        <div class="prompt">
          <p class="fault" role="alert">
            {setup.failed && setup.text}
          </p>
          {!setup.failed && <p class="hint">{setup.text}</p>}
        </div>
        <div class="take-away">
          <Action
            can={dice.length > 0}
            pressed={removing}
            onClick={() => {
              setFault("");
              setRemoveMode(!removing);
              if (!removing) reveal(".felt.hand");
            }}
          >
            Remove dice
          </Action>
          <Action can={dice.length > 0} onClick={() => setUp(emptied, "Emptied the tray.")}>
            Empty the tray
          </Action>
        </div>
      </div>
      <Announcer text={news.text} turn={news.turn} />
    </section>
  );
}

function countOf(tray: Tray): string {
  const count = diceIn(tray).length;
  return `${count} ${count === 1 ? "die" : "dice"}`;
}

function progressOf(tray: Tray): string {
  const dice = countOf(tray);
  if (!tray.cup) return "No dice";
  if (tray.cup.throws === 0) return `${dice}, not rolled`;
  return `Throw ${tray.cup.throws} · ${dice}${tray.added > 0 ? `, ${tray.added} not rolled` : ""}`;
}

function spokenThrow(tray: Tray): string {
  const dice = diceIn(tray).map(({ value, frozen }) => `${value}${frozen ? " frozen" : ""}`);
  return `Throw ${tray.cup?.throws}: ${dice.join(", ")}.`;
}
