import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choice, Held } from "../../../src/index.js";
import { excerpt, loopNames, printable } from "../../../src/internal.js";
import { Action } from "../action.js";
import { Card } from "../card.js";
import { DieFace } from "../die-face.js";
import { diceToTap, type Face, indexesOf, optionOf } from "./pickable.js";
import { Rolled } from "./record.js";
import type { Hint } from "./solver.js";
import type { Story } from "./story.js";

const MOST_BUTTONS = 40;

interface Props {
  readonly choice: Choice;
  readonly story: Story;
  readonly hint: Hint | undefined;
  readonly onPick: (option: number) => void;
}

/** The dice, the names that matter, and the options of a choice. */
export function Asking({ choice, story, hint, onPick }: Props): JSX.Element {
  const turn = story.turns.length;
  const [chosen, setChosen] = useState<{ turn: number; indexes: readonly number[] }>();
  const tapped = chosen?.turn === turn ? chosen.indexes : [];
  const { options } = choice;
  const pool = diceToTap(choice);
  const best = hint?.options[0] && options[hint.options[0].option];
  const starred = pool && best ? indexesOf(best, pool.faces) : [];
  const names = [...choice.names, ...loopNames(choice)].filter(({ name }) => name !== pool?.name);
  const inMenu = !pool && options.length > MOST_BUTTONS;
  const option = pool
    ? optionOf(
        options,
        pool.faces.filter((_, index) => tapped.includes(index)),
      )
    : (tapped[0] ?? 0);

  // The felt grows but never shrinks, so that another button does not slide under a finger.
  const felt = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (felt.current?.offsetHeight) felt.current.style.minHeight = `${felt.current.offsetHeight}px`;
  }, [turn]);

  function tap(index: number): void {
    setChosen({
      turn,
      indexes: tapped.includes(index) ? tapped.filter((each) => each !== index) : [...tapped, index],
    });
  }

  return (
    <>
      <div ref={felt} class="felt table">
        <Rolled key={turn} turns={story.turns} drawn={!pool} />
        {pool && (
          <ul key={`dice ${turn}`} class="to-tap tumble" aria-label={`Dice to pick for ${choice.name}`}>
            {pool.faces.map((face, index) => (
              <li key={index}>
                <button
                  type="button"
                  class={[
                    "tray-die",
                    tapped.includes(index) ? "frozen" : "",
                    starred.includes(index) ? "best" : "",
                  ].join(" ")}
                  aria-pressed={tapped.includes(index)}
                  onClick={() => tap(index)}
                >
                  <Piece face={face} sides={sidesOf(pool.faces, story)} />
                </button>
              </li>
            ))}
          </ul>
        )}
      </div>
      {names.length > 0 && (
        <dl class="tally position">
          {names.map(({ name, text }) => (
            <div key={name}>
              <dt>{printable(name)}</dt>
              <dd>{printable(text)}</dd>
            </div>
          ))}
        </dl>
      )}
      <fieldset class="options">
        <legend>
          {pool ? "Tap the dice for" : "Choose"} <strong>{printable(choice.name)}</strong>
        </legend>
        {inMenu && (
          <select
            aria-label="Option"
            value={option}
            onChange={({ currentTarget }) => setChosen({ turn, indexes: [currentTarget.selectedIndex] })}
          >
            {options.map(({ text }, index) => (
              <option key={index} value={index}>
                {excerpt(text)}
              </option>
            ))}
          </select>
        )}
        {pool || inMenu ? (
          <Action class="primary" can={option >= 0} onClick={() => onPick(option)}>
            {labelOf(options[option], tapped.length)}
          </Action>
        ) : (
          options.map(({ text }, index) => (
            <button
              key={index}
              type="button"
              class={options[index] === best ? "primary best" : "primary"}
              onClick={() => onPick(index)}
            >
              {printable(text)}
            </button>
          ))
        )}
      </fieldset>
    </>
  );
}

function labelOf(option: Held | undefined, tapped: number): string {
  if (option) return `Pick ${excerpt(option.text)}`;
  return tapped > 0 ? "Those are not an option" : "Tap a die first";
}

/** Faces are drawn with pips if every die of the game has been one that could show them. */
function sidesOf(faces: readonly Face[], { turns }: Story): number | undefined {
  const dice = turns.flatMap(({ rolled }) => rolled.flatMap(({ dice }) => dice));
  const sides = dice[0]?.sides ?? 0;
  const alike = dice.every((die) => die.sides === sides && !die.listed && !die.card);
  return alike && faces.every(({ number }) => Number(number) <= sides) ? sides : undefined;
}

function Piece({
  face: { number, word },
  sides,
}: {
  readonly face: Face;
  readonly sides: number | undefined;
}): JSX.Element {
  const plain = word === undefined && Number.isInteger(Number(number));
  return plain ? <DieFace face={Number(number)} sides={sides} /> : <Card number={number} symbols={word} />;
}
