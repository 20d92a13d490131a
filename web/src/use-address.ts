import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, type State, stateFrom } from "./address.js";
import { uniqueId } from "./storage/store.js";

/** "undoable" makes a step that Back takes back. A change of view is always a step. */
export type Change = (changes: Partial<State>, how?: "undoable") => void;

/**
 * The state, kept in step with the address. Steps that differ only in their view share one draft of the
 * formulas and variables, so that Back and Forward between views never bring back an older value.
 */
export function useAddress(): [State, Change] {
  const [state, setState] = useState(() => stateFrom(location.search));
  const drafts = useRef(new Map<string, State>()).current;

  function record(next: State, draft: string, how: "pushState" | "replaceState"): void {
    drafts.set(draft, next);
    setState(next);
    history[how]({ draft }, "", addressOf(next));
  }

  /** The draft of the step that the browser is on. */
  function currentDraft(): string {
    if (!history.state?.draft) history.replaceState({ draft: uniqueId() }, "");
    const { draft } = history.state;
    if (!drafts.has(draft)) drafts.set(draft, stateFrom(location.search));
    return draft;
  }

  useLayoutEffect(() => {
    const follow = (): void => {
      const draft = currentDraft();
      record(
        { ...(drafts.get(draft) as State), view: stateFrom(location.search).view },
        draft,
        "replaceState",
      );
    };
    currentDraft();
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const change: Change = (changes, how) => {
    const draft = currentDraft();
    const next = { ...(drafts.get(draft) as State), ...changes };
    record(next, how ? uniqueId() : draft, how || changes.view ? "pushState" : "replaceState");
  };

  return [state, change];
}
