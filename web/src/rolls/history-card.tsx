import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { printable } from "../../../src/internal.js";
import { ignoreDoubleClick } from "../double-click.js";
import { NumberedList } from "../numbered-list.js";
import { reveal } from "../reveal.js";
import { clearHistory, type KeptEntry, restoreHistory } from "./history.js";
import { Results } from "./results.js";

export function HistoryCard({ entries }: { readonly entries: readonly KeptEntry[] }): JSX.Element | null {
  const [cleared, setCleared] = useState<readonly KeptEntry[]>([]);
  const empty = entries.length === 0;
  const list = useMemo(() => {
    const items = entries.map((entry) => ({
      number: entry.number,
      content: <Row key={entry.key} entry={entry} />,
    }));
    return <NumberedList label="Rolls, newest first" items={items} />;
  }, [entries]);
  if (empty && cleared.length === 0) return null;

  function clear(): void {
    ignoreDoubleClick();
    setCleared([...cleared, ...clearHistory()]);
  }

  function restore(): void {
    ignoreDoubleClick();
    restoreHistory(cleared);
    setCleared([]);
  }

  return (
    <section class="card history" aria-labelledby="history-title">
      <div class="card-head">
        <h2 id="history-title">History</h2>
        <div class="row">
          {!empty && cleared.length > 0 && (
            <button type="button" onClick={restore}>
              Undo the clearing
            </button>
          )}
          {/* One button for both, so that it keeps the focus. */}
          <button type="button" onClick={empty ? restore : clear}>
            {empty ? "Undo" : "Clear"}
          </button>
        </div>
      </div>
      {empty ? <p class="hint">The history is cleared.</p> : list}
    </section>
  );
}

/** The working is drawn only once it is opened, as there may be hundreds of rows. */
function Row({ entry }: { readonly entry: KeptEntry }): JSX.Element {
  const [open, setOpen] = useState(false);
  const id = `roll-${entry.number}`;
  return (
    <details
      id={id}
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
        if (currentTarget.open) reveal(`#${id}`);
      }}
    >
      <summary>
        {entry.results.map(({ line }, index) => (
          <p key={index}>{line}</p>
        ))}
        {entry.variables && !open && <small>with {printable(entry.variables)}</small>}
      </summary>
      {open && (
        <div class="results">
          <Results entry={entry} />
        </div>
      )}
    </details>
  );
}
