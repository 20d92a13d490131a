import type { JSX } from "preact";
import { grouped } from "../../../src/internal.js";
import { Action } from "../action.js";
import { ignoreDoubleClick } from "../double-click.js";
import type { Method, Refusal } from "../odds/findings.js";
import type { Job } from "./use-jobs.js";

interface Props {
  /** Why there are no exact odds, and what may help. */
  readonly refusal: Refusal;
  readonly job: Job | undefined;
  readonly onStart: (method: Method) => void;
  readonly onStop: () => void;
}

/** Offers more effort or a simulation, and follows it. The button that starts one stops it, so it keeps the focus. */
export function Offer({ refusal, job, onStart, onStop }: Props): JSX.Element {
  const running = job?.state === "running" ? job : undefined;
  const exact = job?.method === "effort" && job.state === "finished";
  const names: Record<Method, string> = {
    effort: "Use more effort",
    simulation: job?.parcel ? "Simulate again" : "Simulate it",
  };
  return (
    <div class="offer">
      <p role="status">{job ? standing(job) : refusal.message}</p>
      {!exact &&
        refusal.methods?.map((method) => (
          <Action
            key={method}
            can={!running || running.method === method}
            onClick={() => {
              ignoreDoubleClick();
              if (running) onStop();
              else onStart(method);
            }}
          >
            {running?.method === method ? "Stop" : names[method]}
          </Action>
        ))}
      {running && (
        <div class="progress">
          <progress
            aria-label={running.method === "effort" ? "Budget spent" : "Rolls simulated"}
            value={running.goal > 0 ? running.done : undefined}
            max={running.goal || 1}
          />
          <small>
            {running.goal > 0 ? progressOf(running) : "Working"}
            {running.method === "effort" &&
              running.goal > 0 &&
              " spent. It may finish sooner, or not at all."}
          </small>
        </div>
      )}
    </div>
  );
}

function progressOf({ method, done, goal }: Job): string {
  return method === "effort"
    ? `${((100 * done) / (goal || 1)).toFixed(1)}% of the budget`
    : `${grouped(done)} of ${grouped(goal)} rolls`;
}

function standing(job: Job): string {
  const { method, state, done, goal, refusal, failure } = job;
  if (failure) return failure;
  if (state === "refused") return refusal.message;
  if (state === "running")
    return method === "effort" ? "Working it out, with the largest budget…" : "Simulating…";
  if (method === "effort" && state === "finished") return "Worked out exactly, with more effort.";
  if (goal === 0) return "Stopped.";
  return method === "simulation" && done === goal
    ? `Simulated ${grouped(done)} rolls.`
    : `Stopped after ${progressOf(job)}.`;
}
