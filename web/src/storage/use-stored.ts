import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { watch } from "./shelf.js";

/** What `read` finds in storage, read again after each change in any tab. */
export function useStored<Data>(read: () => Data): Data {
  const [changes, setChanges] = useState(0);
  useLayoutEffect(() => watch(() => setChanges((count) => count + 1)), []);
  return useMemo(read, [changes]);
}
