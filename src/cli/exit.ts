/** Exit statuses. Scripts rely on them. */
export const EXIT = { failed: 1, badUsage: 2, interrupted: 130 } as const;

/**
 * Removes the handlers of Ctrl-C, and gives a function that puts them back. Exact odds never pause, so a handler
 * would not run until they end, where the bare signal stops the process at once.
 */
export function dieOnInterrupt(): () => void {
  const handlers = process.listeners("SIGINT");
  process.removeAllListeners("SIGINT");
  return () => {
    for (const handler of handlers) process.on("SIGINT", handler);
  };
}
