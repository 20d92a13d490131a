import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../odds/failure.js";
import type { Counsel, Position } from "./advice-worker.js";

// Long enough to let a burst of typing finish.
const PAUSE_MS = 80;

/** A worker's advice for this very position, once it has come. A newer position ends any work on an older one. */
export function useAdvice(position: Position | undefined): Counsel | undefined {
  const worker = useRef<Worker | undefined>(undefined);
  const [latest, setLatest] = useState<{ key: string; counsel: Counsel }>();
  const key = JSON.stringify(position ?? null);

  function dismiss(): void {
    worker.current?.terminate();
    worker.current = undefined;
  }

  useEffect(() => {
    if (!position) return undefined;
    let working = false;
    const timer = setTimeout(() => {
      worker.current ??= new Worker(new URL("./advice-worker.ts", import.meta.url), { type: "module" });
      worker.current.onmessage = ({ data }: MessageEvent<Counsel>) => {
        working = false;
        setLatest({ key, counsel: data });
      };
      worker.current.onerror = (event) => {
        dismiss();
        setLatest({ key, counsel: { message: failureOf(event) } });
      };
      working = true;
      worker.current.postMessage(position);
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      if (working) dismiss();
    };
  }, [key]);

  return latest?.key === key ? latest.counsel : undefined;
}
