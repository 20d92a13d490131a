import type { JSX } from "preact";
import type { Measure } from "../address.js";
import type { Figures } from "./figures.js";

interface Props {
  readonly figures: Figures;
  readonly label: string;
  readonly measure: Measure;
}

export function OddsTable({ figures, label, measure }: Props): JSX.Element {
  const compared = figures.columns.some((column) => column.label);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard
    <div class="scroller" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">{figures.worded ? "Result" : "Total"}</th>
            {figures.columns.map(({ index, label }) => (
              <th key={index} scope="col">
                {label || "Chance"}
              </th>
            ))}
            {!compared && <th scope="col">Fraction</th>}
          </tr>
        </thead>
        <tbody>
          {figures.bars
            .filter(({ gap }) => !gap)
            .map(({ labels, low, chances }) => (
              <tr key={low}>
                <th scope="row">{labels[measure]}</th>
                {chances.map((chance, column) => (
                  <td key={column} title={chance[measure].fraction}>
                    {chance[measure].percent}
                  </td>
                ))}
                {!compared && <td class="hint">{chances[0]?.[measure].fraction}</td>}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
