import type { JSX } from "preact";
import { printable } from "../../../src/internal.js";
import type { Column } from "./figures.js";

interface Props {
  readonly outputs: readonly Column[];
  /** How many of them the chart has. */
  readonly charted: number;
}

/** A row of figures for each output of a program. */
export function Outputs({ outputs, charted }: Props): JSX.Element {
  return (
    <>
      {charted < outputs.length && <p class="hint">The chart has the first {charted} outputs.</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard */}
      <div class="scroller outputs" tabIndex={0}>
        <table aria-label="Summary of the outputs">
          <thead>
            <tr>
              {["Output", "Mean", "SD", "Median", "Range"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {outputs.map(({ index, name, summary }) => (
              <tr key={index}>
                <th scope="row">{printable(name)}</th>
                <td title={summary?.mean}>{summary?.mean.split(" (")[0]}</td>
                <td>{summary?.deviation}</td>
                <td>{summary?.median}</td>
                <td>{summary?.range}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
