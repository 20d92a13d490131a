import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../odds/failure.js";
import { keyOf, type Subject } from "../odds/messages.js";
import type { Order, Report } from "./worker.js";

// Twice as many as can be compared, so that undoing an edit finds its estimate.
const MOST_KEPT = 12;

export interface Run extends Report {
  readonly running: boolean;
  /** Why the worker gave no answer. */
  readonly failure?: string;
}

export interface Simulations {
  readonly runOf: (subject: Subject) => Run | undefined;
  readonly start: (subject: Subject) => void;
  /** Ends it with an estimate from the rolls so far. */
  readonly stop: (subject: Subject) => void;
}

/** Each simulation has a worker of its own, so that work on another formula leaves it alone. */
export function useSimulations(shown: readonly Subject[]): Simulations {
  const workers = useRef(new Map<string, Worker>()).current;
  const [runs, setRuns] = useState<ReadonlyMap<string, Run>>(new Map());
  const keys = shown.map(keyOf);

  function update(key: string, run: Run | undefined): void {
    if (!run?.running) {
      workers.get(key)?.terminate();
      workers.delete(key);
    }
    setRuns((runs) => {
      const others = [...runs].filter(([other]) => other !== key);
      return new Map(run ? [...others, [key, run]] : others);
    });
  }

  useEffect(() => {
    const gone = [...runs.keys()].filter((key) => !keys.includes(key));
    for (const [place, key] of gone.entries()) {
      if (workers.has(key) || place < runs.size - MOST_KEPT) update(key, undefined);
    }
  }, [keys.join()]);

  function start(subject: Subject): void {
    const key = keyOf(subject);
    if (workers.has(key)) return;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    workers.set(key, worker);
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      update(key, { ...data, running: !data.estimate && !data.refusal });
    worker.onerror = (event) =>
      update(key, { trials: 0, goal: 0, running: false, failure: failureOf(event) });
    worker.postMessage(subject satisfies Order);
    update(key, { trials: 0, goal: 0, running: true });
  }

  return {
    runOf: (subject) => runs.get(keyOf(subject)),
    start,
    stop: (subject) => workers.get(keyOf(subject))?.postMessage("stop" satisfies Order),
  };
}
