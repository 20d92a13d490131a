// Roll20's prompts, which are variables with a default or a menu.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { DiceError } from "../../../src/index.js";
import { excerpt, menusOf, read } from "../../../src/internal.js";
import type { Line } from "./lines.js";

/** The choices of each Roll20 menu. While a text does not read, it keeps those that it had. */
export function useMenus(lines: readonly Line[]): ReturnType<typeof menusOf> {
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
export function Menu({ id, choices, typed, onChoose }: MenuProps): JSX.Element {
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

/** What a Roll20 prompt stands for until it is given a value. */
export function defaultOf(name: string, lines: readonly Line[]): string {
  const { text, dialect } = lines.find(({ needs }) => needs.includes(name))?.subject ?? {};
  const uses = text ? read(text, dialect).uses : [];
  return String(uses.find(({ variable }) => variable.name === name)?.prompt?.fallback ?? "");
}
