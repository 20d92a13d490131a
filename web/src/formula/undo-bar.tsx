import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ignoreDoubleClick } from "../double-click.js";
import type { Address } from "../use-address.js";

const UNDONE = "Undone.";

/** Says what took the formulas' place, and offers them back. */
export function UndoBar({ undo, change }: Pick<Address, "undo" | "change">): JSX.Element {
  const [hidden, setHidden] = useState<typeof undo>();
  const undone = undo?.said === UNDONE;
  return (
    <div class="undo-bar" role="status">
      {undo && undo !== hidden && (
        <>
          <p>{undo.said}</p>
          <button
            type="button"
            onClick={() => {
              ignoreDoubleClick();
              const { formulas, dialect, program, variables } = undo.before;
              change({ formulas, dialect, program, variables }, undone ? "Redone." : UNDONE);
            }}
          >
            {undone ? "Redo" : "Undo"}
          </button>
          <button
            type="button"
            class="quiet"
            aria-label="Hide this message"
            onClick={() => {
              ignoreDoubleClick();
              setHidden(undo);
            }}
          >
            ×
          </button>
        </>
      )}
    </div>
  );
}
