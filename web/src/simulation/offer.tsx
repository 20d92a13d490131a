import type { JSX } from "preact";
import { grouped } from "../../../src/core/quote.js";
import { ignoreDoubleClick } from "../double-click.js";
import type { Run } from "./use-simulations.js";

interface Props {
  /** Why there are no exact odds. */
  readonly reason: string | undefined;
  readonly run: Run | undefined;
  readonly onStart: () => void;
  readonly onStop: () => void;
}

/** Offers a simulation, and follows it. One button does each step, so it keeps the focus. */
export function SimulationOffer({ reason, run, onStart, onStop }: Props): JSX.Element {
  const { trials = 0, goal = 0, running, estimate, failure } = run ?? {};
  const count = `${grouped(trials)} of ${grouped(goal)} rolls`;
  const ended = trials < goal ? `Stopped after ${count}.` : `Simulated ${grouped(trials)} rolls.`;
  return (
    <div class="offer">
      <p role="status">{running ? "Simulating…" : estimate ? ended : (failure ?? reason)}</p>
      {running && (
        <div class="progress">
          <progress aria-label="Rolls simulated" value={trials} max={goal || 1} />
          <small>{goal > 0 ? count : "Starting"}</small>
        </div>
      )}
      <button
        type="button"
        onClick={() => {
          ignoreDoubleClick();
          (running ? onStop : onStart)();
        }}
      >
        {running ? "Stop" : estimate ? "Simulate again" : "Simulate it"}
      </button>
    </div>
  );
}
