import type { JSX } from "preact";
import { grouped, printable } from "../../../src/internal.js";
import { download } from "../download.js";
import { type Strategy, useSolver } from "./solver.js";
import type { Rules } from "./story.js";

interface Props {
  readonly rules: Rules;
  /** Of its formula, where several are compared. */
  readonly letter: string | undefined;
  readonly mostEffort: boolean;
}

export function StrategyCard({ rules, letter, mostEffort }: Props): JSX.Element {
  const reply = useSolver({ want: "strategy", rules, mostEffort, seed: "", picks: [] });
  const title = letter ? `Best play for ${letter}` : "Best play";
  return (
    <section class="card strategy" aria-label={title}>
      <h2>{title}</h2>
      {reply && "tables" in reply ? (
        <>
          <p class="hint">It has {reply.worth}. Only the positions that it reaches are listed.</p>
          {reply.tables.map((table, index) => (
            <Moves key={index} table={table} />
          ))}
          <div class="row saving">
            <p class="hint">Save as</p>
            <button
              type="button"
              class="quiet"
              aria-label={`Save ${title} as CSV`}
              onClick={() => download(reply.csv, "best-play.csv")}
            >
              CSV
            </button>
          </div>
        </>
      ) : (
        <p class="hint">{reply?.message ?? "Working out the best play…"}</p>
      )}
    </section>
  );
}

function Moves({
  table: { name, columns, rows, unshown },
}: {
  readonly table: Strategy["tables"][number];
}): JSX.Element {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard */}
      <div class="scroller" tabIndex={0}>
        <table aria-label={`What to choose for ${name}`}>
          <thead>
            <tr>
              {[...columns, `choose ${name}`].map((heading) => (
                <th key={heading} scope="col">
                  {printable(heading)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells, option }, row) => (
              <tr key={row}>
                {cells.map(({ text }, column) => (
                  <td key={column}>{printable(text)}</td>
                ))}
                <th scope="row">{printable(option)}</th>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {unshown > 0 && <p class="hint">The CSV has {grouped(unshown)} more rows.</p>}
    </>
  );
}
