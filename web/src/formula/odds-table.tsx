import type { JSX } from "preact";
import { letterOf } from "../../../src/format/odds/series.js";
import { MEASURES, type Measure } from "../address.js";
import type { Figures } from "./figures.js";

const ALL = Object.keys(MEASURES) as Measure[];

export function OddsTable({
  figures,
  compared,
}: {
  readonly figures: Figures;
  readonly compared: boolean;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard
    <section class="scroller" tabIndex={0} aria-label="Table of odds">
      <table>
        <thead>
          <tr>
            <th scope="col">Total</th>
            {figures.columns.flatMap(({ place }) =>
              ALL.map((measure) => (
                <th key={`${place} ${measure}`} scope="col">
                  {compared && `${letterOf(place)}: `}
                  {MEASURES[measure]}
                </th>
              )),
            )}
          </tr>
        </thead>
        <tbody>
          {figures.bars.map(({ label, low, chances }) => (
            <tr key={low}>
              <th scope="row">{label}</th>
              {chances.flatMap((chance, column) =>
                ALL.map((measure) => (
                  <td key={`${column} ${measure}`} title={chance[measure].fraction}>
                    {chance[measure].percent}
                  </td>
                )),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
