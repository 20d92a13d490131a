// Times AnyDice programs beside anydyce. Each side runs them all, once each, in one fresh process.
// PROGRAMS names a JSON file of [{ program }] to run in place of the few in anydice-programs.json.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { table, times } from "./table.js";

const MOST_SECONDS = 3;
const PROGRAMS = process.env.PROGRAMS ?? join(import.meta.dirname, "anydice-programs.json");

/** For each program: `ms` of CPU time, and the `means` of its outputs unless it was refused or stopped. */
function run(interpreter, script) {
  const args = [join(import.meta.dirname, script), PROGRAMS, MOST_SECONDS];
  return JSON.parse(execFileSync(interpreter, args, { maxBuffer: 1e9 }));
}

function agree(ours, theirs) {
  const near = (mean, index) => Math.abs(mean - theirs[index]) <= 1e-9 * Math.max(1, Math.abs(mean));
  return ours.length === theirs.length && ours.every(near);
}

/** A program with no answer counts as the slowest. */
function percentile(runs, share) {
  const sorted = runs.map(({ ms, means }) => (means ? ms : 1000 * MOST_SECONDS)).sort((a, b) => a - b);
  return sorted[Math.floor(share * sorted.length)];
}

if (spawnSync("python3", ["-c", "import anydyce.anydice"]).status !== 0) {
  console.log("\nSkipped anydice: python3 cannot import anydyce. Put it, dyce and lark on PYTHONPATH.");
} else {
  const [ours, theirs] = [run(process.execPath, "one-anydice.js"), run("python3", "one-anydyce.py")];
  const differing = ours.findIndex(
    ({ means }, index) => means && theirs[index].means && !agree(means, theirs[index].means),
  );
  if (differing >= 0) throw new Error(`The odds of program ${differing + 1} differ from anydyce's.`);
  const rows = Object.entries({ Median: 0.5, "90th percentile": 0.9 }).map(([name, share]) => {
    const [own, peer] = [percentile(ours, share), percentile(theirs, share)];
    return [name, own.toFixed(1), peer.toFixed(1), times(peer / own)];
  });
  const unanswered = (runs) => runs.filter(({ means }) => !means).length;
  table(
    `${ours.length} AnyDice programs beside anydyce, in milliseconds`,
    ["", "Astragal", "anydyce", "Ratio"],
    [...rows, [`Refused, or over ${MOST_SECONDS} s`, unanswered(ours), unanswered(theirs), ""]],
  );
}
