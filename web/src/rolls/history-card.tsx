import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { ignoreDoubleClick } from "../double-click.js";
import { NumberedList } from "../numbered-list.js";
import { clearHistory, type KeptEntry } from "./history.js";

export function HistoryCard({ entries }: { readonly entries: readonly KeptEntry[] }): JSX.Element | null {
  const [cleared, setCleared] = useState<{ restore: () => void }>();
  const empty = entries.length === 0;
  const list = useMemo(() => {
    const items = entries.map(({ number, results }) => ({
      number,
      content: results.map(({ line }, place) => <p key={place}>{line}</p>),
    }));
    return <NumberedList label="Rolls, newest first" items={items} />;
  }, [entries]);
  if (empty && !cleared) return null;

  function clearOrRestore(): void {
    ignoreDoubleClick();
    if (empty) cleared?.restore();
    setCleared(empty ? undefined : { restore: clearHistory() });
  }

  return (
    <section class="card history" aria-labelledby="history-title">
      <div class="card-head">
        <h2 id="history-title">History</h2>
        <button type="button" onClick={clearOrRestore}>
          {empty ? "Undo" : "Clear"}
        </button>
      </div>
      {empty ? <p class="hint">The history is cleared.</p> : list}
    </section>
  );
}
