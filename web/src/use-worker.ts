import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "./odds/failure.js";

// Long enough to let a burst of typing finish.
const PAUSE_MS = 80;

/** Why there is no answer. */
export interface NoAnswer {
  readonly message: string;
}

/**
 * A worker's reply to this very request, once it has come. The worker starts with the first request, and a newer
 * request ends any work on an older one.
 */
export function useWorker<Request, Reply>(
  start: () => Worker,
  request: Request | undefined,
): Reply | NoAnswer | undefined {
  const worker = useRef<Worker | undefined>(undefined);
  const [latest, setLatest] = useState<{ key: string; reply: Reply | NoAnswer }>();
  const key = JSON.stringify(request ?? null);

  function dismiss(): void {
    worker.current?.terminate();
    worker.current = undefined;
  }

  useEffect(() => {
    if (!request) return undefined;
    let working = false;
    const timer = setTimeout(() => {
      worker.current ??= start();
      worker.current.onmessage = ({ data }: MessageEvent<Reply>) => {
        working = false;
        setLatest({ key, reply: data });
      };
      worker.current.onerror = (event) => {
        dismiss();
        setLatest({ key, reply: { message: failureOf(event) } });
      };
      working = true;
      worker.current.postMessage(request);
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      if (working) dismiss();
    };
  }, [key]);

  useEffect(() => dismiss, []);

  return latest?.key === key ? latest.reply : undefined;
}
