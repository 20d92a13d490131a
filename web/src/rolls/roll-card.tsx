import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { excerpt, printable, shortTotal, wordLabel } from "../../../src/internal.js";
import { Announcer } from "../announcer.js";
import type { KeptEntry, KeptRoll } from "./history.js";
import { signOf } from "./steps.js";
import { Working } from "./working.js";

const MOST_RESULTS = 24;
const MOST_DETAILS = 12;

interface Props {
  readonly entry: KeptEntry | undefined;
  /** Whether it was rolled here, since the page was opened. */
  readonly fresh: boolean;
  /** Whether a roll was refused since. */
  readonly refused: boolean;
}

export function RollCard({ entry, fresh, refused }: Props): JSX.Element {
  const hint = entry ? `Number ${entry.number}` : "Roll a formula to see its dice and working.";
  const results = entry?.results.slice(0, MOST_RESULTS) ?? [];
  const unshown = (entry?.results.length ?? 0) - results.length;
  const rolls = useMemo(() => results.flatMap(({ roll }) => roll ?? []), [entry]);
  const lines = results.map(({ line }) => line);
  return (
    <section class="card roll" aria-labelledby="roll-title">
      <div class="card-head">
        <h2 id="roll-title">Roll</h2>
        <p class={refused ? "fault" : "hint"}>
          {refused ? `Not rolled.${entry ? " This is the roll before." : ""}` : hint}
        </p>
      </div>
      {entry && (
        <div key={entry.key} class={["results", fresh ? "tumble" : "", refused ? "stale" : ""].join(" ")}>
          {rolls.length > 0 ? (
            <>
              <div class="totals">
                {rolls.map((roll, place) => (
                  <Result key={place} roll={roll} />
                ))}
              </div>
              <Working rolls={rolls} />
            </>
          ) : (
            lines.map((line, place) => <code key={place}>{line}</code>)
          )}
          {unshown > 0 && <p class="hint">The history has {unshown} more results.</p>}
        </div>
      )}
      <Announcer
        text={refused ? "Not rolled." : fresh ? `Rolled ${lines.join("; ")}` : ""}
        turn={entry?.number}
      />
    </section>
  );
}

/** A result as a player would say it. */
export function totalOf({ kind, total, word }: KeptRoll): string {
  if (word !== undefined) return wordLabel(word);
  return kind === "check" ? (total ? "pass" : "fail") : shortTotal(total);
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
