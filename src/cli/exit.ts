/** Exit statuses. Scripts rely on them. */
export const EXIT = { failed: 1, badUsage: 2, interrupted: 130 } as const;

/**
 * Exact odds never pause, so a handler of Ctrl-C would wait for their end. The signal itself does not.
 * Gives a function that puts the handler back.
 */
export function dieOnInterrupt(): () => void {
  const handlers = process.listeners("SIGINT");
  process.removeAllListeners("SIGINT");
  return () => {
    for (const handler of handlers) process.on("SIGINT", handler);
  };
}
