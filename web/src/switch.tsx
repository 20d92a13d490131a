import type { JSX } from "preact";

interface Props<Choice extends string> {
  readonly legend: string;
  readonly choices: Readonly<Record<Choice, string>>;
  readonly chosen: Choice;
  readonly onChoose: (choice: Choice) => void;
}

export function Switch<Choice extends string>({
  legend,
  choices,
  chosen,
  onChoose,
}: Props<Choice>): JSX.Element {
  return (
    <fieldset class="switch">
      <legend class="unseen">{legend}</legend>
      {(Object.keys(choices) as Choice[]).map((choice) => (
        <label key={choice}>
          <input type="radio" name={legend} checked={choice === chosen} onChange={() => onChoose(choice)} />
          {choices[choice]}
        </label>
      ))}
    </fieldset>
  );
}
