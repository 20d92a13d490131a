import type { JSX } from "preact";

interface Props {
  readonly names: readonly string[];
  readonly values: ReadonlyMap<string, string>;
  readonly onInput: (name: string, typed: string) => void;
  readonly onRoll: (name: string) => void;
}

export function VariableFields({ names, values, onInput, onRoll }: Props): JSX.Element | null {
  if (names.length === 0) return null;
  return (
    <div class="row">
      {names.map((name) => (
        <label key={name} class="inline variable">
          <span>@{name}</span>
          <input
            aria-describedby="variables-hint"
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            spellcheck={false}
            value={values.get(name) ?? ""}
            onKeyDown={({ key }) => key === "Enter" && onRoll(name)}
            onInput={(event) => onInput(name, event.currentTarget.value)}
          />
        </label>
      ))}
      <p id="variables-hint" class="hint">
        A number, dice (<code>1d4</code>), or a range to plot (<code>10..20</code>).
      </p>
    </div>
  );
}
