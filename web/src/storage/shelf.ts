// The page's texts in the browser's storage. What the browser will not take stays in memory.
const PREFIX = "astragal.";

/** Oldest first, so that a text is never replaced before its copy is safe. */
const unsaved = new Map<string, string>();
const watchers = new Set<() => void>();

/** Undefined where the browser denies it. */
const storage = ((): Storage | undefined => {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
})();

export function trouble(): "denied" | "full" | undefined {
  if (!storage) return "denied";
  return unsaved.size > 0 ? "full" : undefined;
}

export function keys(): string[] {
  const saved = Object.keys(storage ?? {}).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}

export function textAt(key: string): string | undefined {
  return unsaved.get(key) ?? storage?.getItem(PREFIX + key) ?? undefined;
}

/** Writes each text in order, and removes a key that has none. */
export function write(changes: Iterable<readonly [key: string, text: string | undefined]>): void {
  for (const [key, text] of changes) {
    if (text !== undefined) unsaved.set(key, text);
    else {
      unsaved.delete(key);
      storage?.removeItem(PREFIX + key);
    }
  }
  if (storage) saveTo(storage);
  for (const watcher of watchers) watcher();
}

/** A text that does not fit holds up no other, except the one whose copy it is, under KEY.aside.ID. */
function saveTo(storage: Storage): void {
  const failed: string[] = [];
  for (const [key, text] of unsaved) {
    if (failed.some((copy) => copy.startsWith(`${key}.`))) continue;
    try {
      storage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    } catch {
      failed.push(key);
    }
  }
}

/** Calls back after a change in this tab or another. Returns the way to stop. */
export function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

// Any change in another tab may have made room.
addEventListener("storage", ({ key, newValue }) => {
  // What another tab has just saved is newer than what this one could not.
  if (key?.startsWith(PREFIX) && newValue !== null) unsaved.delete(key.slice(PREFIX.length));
  write([]);
});
// A page that Back wakes up has missed the events.
addEventListener("pageshow", () => write([]));
