import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "./failure.js";
import type { Answer, Question, Reply, Request } from "./messages.js";
import { keyOf } from "./subject.js";

// Long enough to let a burst of typing finish.
const PAUSE_MS = 80;

export interface Odds {
  /** The latest answer, which is to an older question while `pending`. */
  readonly answer: Answer | undefined;
  readonly pending: boolean;
  /** Why the worker gave no answer. */
  readonly failure: string | undefined;
  readonly retry: () => void;
  /** The latest answer as a file, unless a newer question ends the work first. */
  readonly fileOf: (format: "csv" | "svg") => Promise<Blob | undefined>;
}

/** Has a worker answer the question. A newer question ends any work on an older one. */
export function useOdds(question: Question): Odds {
  const worker = useRef<Worker | undefined>(undefined);
  const [latest, setLatest] = useState<{ key: string; answer?: Answer; failure?: string }>();
  const [tries, setTries] = useState(0);
  const awaited = useRef<((file: Blob | undefined) => void)[]>([]).current;
  const asked = question.map(({ index, subject, parcel, pair }) => [index, keyOf(subject), parcel?.id, pair]);
  const key = JSON.stringify([tries, asked]);
  const pending = latest?.key !== key;

  function dismiss(): void {
    worker.current?.terminate();
    worker.current = undefined;
    for (const give of awaited.splice(0)) give(undefined);
  }

  useEffect(() => {
    let working = false;
    const timer = setTimeout(() => {
      worker.current ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      worker.current.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data instanceof Blob) awaited.shift()?.(data);
        else {
          working = false;
          setLatest({ key, answer: data });
        }
      };
      worker.current.onerror = (event) => {
        dismiss();
        setLatest({ key, failure: failureOf(event) });
      };
      working = true;
      worker.current.postMessage(question satisfies Request);
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      if (!working) return;
      dismiss();
      // The next worker has no answer to write a CSV from, even if this question's elder is asked again.
      setLatest((latest) => latest && { ...latest, key: "" });
    };
  }, [key]);

  return {
    answer: latest?.answer,
    pending,
    failure: pending ? undefined : latest?.failure,
    retry: () => setTries(tries + 1),
    fileOf: (format) =>
      new Promise((give) => {
        awaited.push(give);
        worker.current?.postMessage(format satisfies Request);
      }),
  };
}
