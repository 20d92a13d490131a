// Writes the browser's address. Safari throws after 100 changes in 30 seconds, so changes are spaced out.
import { queryIn } from "./address.js";

const PAUSE_MS = 400;
const UNWRITTEN = "astragal.address";

interface Entry {
  readonly draft: string;
  readonly address: string;
}

let unwritten: Entry | undefined;
let pause: ReturnType<typeof setTimeout> | undefined;

/** Changes this step of the browser's history, now or after a pause. What the browser refuses is tried again. */
export function replaceAddress(entry: Entry): void {
  unwritten = entry;
  if (pause === undefined) flush();
}

/** Makes a new step of the browser's history, if it will take one. */
export function pushAddress(entry: Entry): void {
  flush();
  unwritten = undefined;
  if (!write("pushState", entry)) replaceAddress(entry);
}

function flush(): void {
  clearTimeout(pause);
  pause = undefined;
  if (!unwritten) return;
  if (write("replaceState", unwritten)) unwritten = undefined;
  pause = setTimeout(flush, PAUSE_MS);
}

function write(how: "pushState" | "replaceState", { draft, address }: Entry): boolean {
  try {
    history[how]({ draft }, "", address);
    return true;
  } catch {
    return false;
  }
}

/** The query that the page was opened with, or the one that a reload cut off before it was written. */
export function openingQuery(): string {
  try {
    const { href, draft, address } = JSON.parse(sessionStorage.getItem(UNWRITTEN) ?? "{}");
    if (href === location.href && draft === history.state?.draft) return queryIn(new URL(address, href));
  } catch {
    // Where storage is denied, the address is all there is.
  }
  return queryIn(location);
}

addEventListener("pagehide", () => {
  try {
    const left = { href: location.href, draft: history.state?.draft, address: unwritten?.address };
    if (unwritten) sessionStorage.setItem(UNWRITTEN, JSON.stringify(left));
    else sessionStorage.removeItem(UNWRITTEN);
  } catch {
    // Only the last moment's typing is lost.
  }
});
