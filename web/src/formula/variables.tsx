import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { DiceError, parse, rollAll } from "../../../src/index.js";
import { readNumber, shortTotal } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import { type Draft, isRange, type Line } from "./lines.js";
import { defaultOf, Menu, useMenus } from "./prompts.js";

/** `10-20` and `10 to 20`, as people write a range. */
const LIKE_RANGE = /^\s*(-?\d+)\s*(?:[-–—−:~]|to)\s*(-?\d+)\s*$/i;

interface Props {
  readonly draft: Draft;
  readonly lines: readonly Line[];
  readonly onInput: (name: string, typed: string) => void;
  readonly onRoll: (line: Line) => void;
}

export function VariableFields({ draft, lines, onInput, onRoll }: Props): JSX.Element | null {
  const names = useNames(draft, lines);
  const typedFor = (name: string): string => draft.variables.get(name) ?? "";
  const menus = useMenus(lines);
  if (names.length === 0) return null;

  /** Enter goes on to a field that is still empty, and else rolls, unless a range leaves nothing to roll. */
  function enter(name: string, fields: HTMLCollectionOf<HTMLInputElement> | undefined): void {
    const line = lines.find(({ needs }) => needs.includes(name));
    if (!line || line.needs.some((each) => isRange(typedFor(each)))) return;
    const empty = [...(fields ?? [])].find(
      (field) =>
        !field.value.trim() && !field.placeholder && field.name !== name && line.needs.includes(field.name),
    );
    if (empty) empty.focus();
    else onRoll(line);
  }

  return (
    <div class="row variables">
      {names.map((name, index) => (
        <div key={name} class="inline variable">
          <label for={`variable-${index}`}>@{name}</label>
          {menus.has(name) ? (
            <Menu
              id={`variable-${index}`}
              choices={menus.get(name) ?? []}
              typed={typedFor(name)}
              onChoose={(value) => onInput(name, value)}
            />
          ) : (
            <input
              id={`variable-${index}`}
              name={name}
              aria-describedby={`variable-${index}-used variables-hint`}
              autocomplete="off"
              autocapitalize="off"
              autocorrect="off"
              spellcheck={false}
              placeholder={defaultOf(name, lines)}
              value={typedFor(name)}
              onKeyDown={({ key, currentTarget }) =>
                key === "Enter" &&
                enter(name, currentTarget.closest(".variables")?.getElementsByTagName("input"))
              }
              onInput={(event) => onInput(name, event.currentTarget.value)}
            />
          )}
          <output id={`variable-${index}-used`}>{valueUsed(name, lines)}</output>
          {LIKE_RANGE.test(typedFor(name)) && (
            <RangeOffer typed={typedFor(name)} onTake={(range) => onInput(name, range)} />
          )}
        </div>
      ))}
      <p id="variables-hint" class="hint">
        A number, dice (<code>1d4</code>), or a range to plot (<code>10..20</code>).
      </p>
    </div>
  );
}

function RangeOffer({
  typed,
  onTake,
}: {
  readonly typed: string;
  readonly onTake: (range: string) => void;
}): JSX.Element {
  const range = typed.replace(LIKE_RANGE, "$1..$2");
  return (
    <button
      type="button"
      onClick={({ currentTarget }) => {
        currentTarget.parentElement?.querySelector("input")?.focus();
        onTake(range);
      }}
    >
      Use <code>{range}</code>
    </button>
  );
}

/** What a variable that is arithmetic comes to. A plain number or dice need no word. */
function valueUsed(name: string, lines: readonly Line[]): string {
  const subject = lines.find(({ needs }) => needs.includes(name))?.subject;
  const typed = subject?.variables[name];
  if (typeof typed !== "string") return "";
  const rolls = attempt(() => rollAll(typed, { ...subject, maxDice: 1 }));
  const [roll] = rolls instanceof DiceError ? [] : rolls;
  return roll && roll.dice.length === 0 ? `= ${roll.word ?? shortTotal(roll.total)}` : "";
}

/** The variables that get fields. While a text does not read, it keeps those that it had. */
function useNames({ dialect, variables }: Draft, lines: readonly Line[]): string[] {
  const kept = useRef<(readonly string[])[]>([]);
  const reads = (typed = ""): boolean =>
    readNumber(typed) !== undefined ||
    isRange(typed) ||
    !typed.trim() ||
    !(attempt(() => parse(typed, { dialect })) instanceof DiceError);
  kept.current = lines.map(({ index, formula, needs, subject }) => {
    if (!(formula instanceof DiceError) && needs.every((name) => reads(variables.get(name)))) return needs;
    const before = kept.current[index] ?? [...variables.keys()].filter((name) => subject.text.includes(name));
    return [...new Set([...before, ...needs])];
  });
  return [...new Set(kept.current.flat())];
}
