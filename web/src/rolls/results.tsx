import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { excerpt, printable, shortTotal } from "../../../src/internal.js";
import type { Entry, KeptRoll } from "./history.js";
import { signOf } from "./outline.js";
import { totalOf } from "./total.js";
import { Working } from "./working.js";

export const MOST_RESULTS = 24;
const MOST_DETAILS = 12;

/** A roll's results, with their working. */
export function Results({ entry }: { readonly entry: Entry }): JSX.Element {
  const rolls = useMemo(
    () => entry.results.slice(0, MOST_RESULTS).flatMap(({ roll }) => roll ?? []),
    [entry],
  );
  if (rolls.length === 0)
    return (
      <p class="hint">
        There was no room to keep this roll's working.
        {entry.variables && ` It had ${printable(entry.variables)}.`}
      </p>
    );
  return (
    <>
      <div class="totals">
        {rolls.map((roll, index) => (
          <Result key={index} roll={roll} />
        ))}
      </div>
      <Working rolls={rolls} variables={entry.variables} />
    </>
  );
}

function detailsOf({ name, kind, total, check, tally, subtotals = [] }: KeptRoll): string[] {
  if (check)
    return [`${shortTotal(check.left)}, needing ${signOf(check.comparison)} ${shortTotal(check.right)}`];
  if (tally) return Object.entries(tally).map(([symbol, count]) => `${count} ${excerpt(symbol)}`);
  if (subtotals.some(({ label }) => label !== undefined))
    return subtotals.map(({ label, total }) => `${shortTotal(total)} ${excerpt(label ?? "unlabelled")}`);
  return kind === "count" && name === undefined ? [total === 1 ? "success" : "successes"] : [];
}

function Result({ roll }: { readonly roll: KeptRoll }): JSX.Element {
  const details = detailsOf(roll);
  return (
    <div class="result">
      {roll.name !== undefined && <h3>{printable(roll.name)}</h3>}
      <p>
        <strong class={roll.word === undefined ? "big" : "big worded"}>{totalOf(roll)}</strong>{" "}
        {details.length > 0 && (
          <span class="details">
            {details.slice(0, MOST_DETAILS).join(" · ")}
            {details.length > MOST_DETAILS && " …"}
          </span>
        )}
      </p>
      {roll.comment && <p class="hint">{printable(roll.comment)}</p>}
    </div>
  );
}
