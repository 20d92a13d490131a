import type { JSX } from "preact";
import { Announcer } from "../announcer.js";
import type { KeptEntry } from "./history.js";
import { MOST_RESULTS, Results } from "./results.js";

interface Props {
  readonly entry: KeptEntry | undefined;
  /** Whether it was rolled here, since the page was opened. */
  readonly fresh: boolean;
  /** Whether a game is being solved, to be rolled with best play. */
  readonly solving: boolean;
  /** Whether a roll was refused since. */
  readonly refused: boolean;
}

export function RollCard({ entry, fresh, solving, refused }: Props): JSX.Element {
  const hint = solving
    ? "Working out the best play…"
    : entry
      ? `Number ${entry.number}`
      : "Roll a formula to see its dice and working.";
  const results = entry?.results.slice(0, MOST_RESULTS) ?? [];
  const unshown = (entry?.results.length ?? 0) - results.length;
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
          {results[0]?.roll ? (
            <Results entry={entry} />
          ) : (
            lines.map((line, index) => <code key={index}>{line}</code>)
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
