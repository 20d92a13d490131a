import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, queryIn, type State, stateFrom } from "./address.js";
import { openingQuery, pushAddress, replaceAddress } from "./address-bar.js";
import { uniqueId } from "./storage/store.js";

/** With `said`, such as "Removed formula B.", it is a step that Undo or Back takes back. */
export type Change = (changes: Partial<State>, said?: string) => void;

export interface Address {
  readonly state: State;
  /** Changes when the formulas are replaced, and not when they are edited. */
  readonly draft: string;
  readonly change: Change;
  /** The change that made this draft, and the state before it. */
  readonly undo: { readonly said: string; readonly before: State } | undefined;
}

/**
 * The state, kept in step with the address. Steps that differ only in their view share one draft of the
 * formulas and variables, so that Back and Forward between views never bring back an older value.
 */
export function useAddress(): Address {
  const [shown, setShown] = useState<Omit<Address, "change">>(() => ({
    state: stateFrom(openingQuery()),
    draft: history.state?.draft ?? uniqueId(),
    undo: undefined,
  }));
  // Two changes may come before the next drawing.
  const latest = useRef(shown);
  const drafts = useRef(new Map<string, State>()).current;

  function record(next: typeof shown, write: typeof pushAddress): void {
    latest.current = next;
    drafts.set(next.draft, next.state);
    setShown(next);
    write({ draft: next.draft, address: addressOf(next.state) });
  }

  useLayoutEffect(() => {
    const follow = (): void => {
      const draft: string = history.state?.draft ?? uniqueId();
      const written = stateFrom(queryIn(location));
      const state = { ...(drafts.get(draft) ?? written), view: written.view, game: written.game };
      record({ state, draft, undo: undefined }, replaceAddress);
    };
    record(shown, replaceAddress);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const change: Change = (changes, said) => {
    const before = latest.current.state;
    const state = { ...before, ...changes };
    if (said) record({ state, draft: uniqueId(), undo: { said, before } }, pushAddress);
    else record({ ...latest.current, state }, changes.view ? pushAddress : replaceAddress);
  };

  return { ...shown, change };
}
