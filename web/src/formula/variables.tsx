import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { DiceError, parse, rollAll } from "../../../src/index.js";
import { excerpt, menusOf, read, readNumber, shortTotal } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import { type Draft, isRange, type Line } from "./lines.js";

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

/** The choices of each Roll20 menu. While a text does not read, it keeps those that it had. */
function useMenus(lines: readonly Line[]): ReturnType<typeof menusOf> {
  const kept = useRef<ReturnType<typeof menusOf>[]>([]);
  kept.current = lines.map(({ index, formula, subject: { text, dialect } }) =>
    formula && !(formula instanceof DiceError)
      ? menusOf(read(text, dialect))
      : (kept.current[index] ?? new Map()),
  );
  return new Map(kept.current.flatMap((menus) => [...menus]));
}

interface MenuProps {
  readonly id: string;
  readonly choices: readonly { readonly label: string; readonly value: string }[];
  readonly typed: string;
  readonly onChoose: (value: string) => void;
}

/** With no value, a menu stands at its first choice. A link may give one that is not in it. */
function Menu({ id, choices, typed, onChoose }: MenuProps): JSX.Element {
  const [last, setLast] = useState(0);
  const all =
    !typed || choices.some(({ value }) => value === typed)
      ? choices
      : [...choices, { label: typed, value: typed }];
  // Two choices may have one value.
  const chosen =
    all[last]?.value === typed
      ? last
      : Math.max(
          all.findIndex(({ value }) => value === typed),
          0,
        );
  return (
    <select
      id={id}
      value={chosen}
      onChange={({ currentTarget: { selectedIndex } }) => {
        setLast(selectedIndex);
        onChoose(all[selectedIndex]?.value ?? "");
      }}
    >
      {all.map(({ label }, index) => (
        <option key={index} value={index}>
          {excerpt(label)}
        </option>
      ))}
    </select>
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
