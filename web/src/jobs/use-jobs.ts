// Long jobs for formulas that are too large: more effort, or a simulation.
import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../odds/failure.js";
import type { Method, Refusal } from "../odds/findings.js";
import { keyOf, type Subject } from "../odds/subject.js";
import type { Report } from "./report.js";

// Twice as many as can be compared, so that undoing an edit finds what its job found.
const MOST_KEPT = 12;

/** A formula's latest job. It keeps the findings of an earlier one until it has its own. */
export interface Job extends Report {
  readonly method: Method;
  readonly state: "running" | "stopped" | "finished" | "refused";
  /** The latest word on why there are no exact odds. */
  readonly refusal: Refusal;
  /** Why the worker gave no answer. */
  readonly failure?: string | undefined;
}

export interface Jobs {
  readonly jobOf: (subject: Subject) => Job | undefined;
  readonly start: (subject: Subject, method: Method, refusal: Refusal) => void;
  /** A simulation ends with an estimate from the rolls so far. */
  readonly stop: (subject: Subject) => void;
}

function workerFor(method: Method): Worker {
  return method === "effort"
    ? new Worker(new URL("./effort-worker.ts", import.meta.url), { type: "module" })
    : new Worker(new URL("./simulation-worker.ts", import.meta.url), { type: "module" });
}

/** Each job has a worker of its own, so that work on another formula leaves it alone. */
export function useJobs(shown: readonly Subject[]): Jobs {
  const workers = useRef(new Map<string, Worker>()).current;
  const [jobs, setJobs] = useState<ReadonlyMap<string, Job>>(new Map());
  const keys = shown.map(keyOf);

  /** With no changes, it forgets the job. */
  function update(key: string, changes: Partial<Job> | undefined): void {
    if (changes?.state !== "running") {
      workers.get(key)?.terminate();
      workers.delete(key);
    }
    setJobs((jobs) => {
      const others = [...jobs].filter(([other]) => other !== key);
      return new Map(changes ? [...others, [key, { ...jobs.get(key), ...changes } as Job]] : others);
    });
  }

  useEffect(() => {
    const gone = [...jobs.keys()].filter((key) => !keys.includes(key));
    for (const [index, key] of gone.entries()) {
      if (workers.has(key) || index < jobs.size - MOST_KEPT) update(key, undefined);
    }
  }, [keys.join()]);

  function start(subject: Subject, method: Method, refusal: Refusal): void {
    const key = keyOf(subject);
    if (workers.has(key)) return;
    const worker = workerFor(method);
    workers.set(key, worker);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (workers.get(key) !== worker) return;
      update(key, { ...data, state: data.parcel ? "finished" : data.refusal ? "refused" : "running" });
    };
    worker.onerror = (event) => update(key, { state: "stopped", failure: failureOf(event) });
    worker.postMessage(subject);
    update(key, { method, refusal, state: "running", done: 0, goal: 0, failure: undefined });
  }

  function stop(subject: Subject): void {
    const key = keyOf(subject);
    if (jobs.get(key)?.method === "effort") update(key, { state: "stopped" });
    else workers.get(key)?.postMessage("stop");
  }

  return { jobOf: (subject) => jobs.get(keyOf(subject)), start, stop };
}
