// Times our odds beside icepool's. Every run is a fresh process, and the two take turns.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ONE_ODDS, RUNS } from "./fresh.js";

const OURS = [process.execPath, ONE_ODDS, "astragal"];
const THEIRS = ["python3", join(import.meta.dirname, "one-icepool.py")];
export const MOST_SECONDS = 20;

export function hasIcepool(part) {
  const found = spawnSync("python3", ["-c", "import icepool"]).status === 0;
  if (!found) console.log(`\nSkipped ${part}: python3 cannot import icepool. Put its src on PYTHONPATH.`);
  return found;
}

/** Undefined if it runs out of time. */
function run([program, ...args]) {
  const { stdout, stderr, status, error } = spawnSync(program, args, { timeout: 1000 * MOST_SECONDS });
  if (error?.code === "ETIMEDOUT") return undefined;
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return JSON.parse(stdout);
}

/** Our run of median time, and that of icepool's quickest way. One that is refused or too slow is undefined. */
export function race(formula, name, size, runs = RUNS) {
  const ways = Array.from({ length: run([...THEIRS, name, size]) }, (_, way) => [...THEIRS, name, size, way]);
  const commands = [[...OURS, formula], ...ways];
  const rounds = Array.from({ length: runs }, () => commands.map(run));
  const [ours, ...theirs] = commands.map((_, place) => {
    const all = rounds.map((round) => round[place]);
    return all.every((each) => each?.ms) ? all.sort((a, b) => a.ms - b.ms)[runs >> 1] : undefined;
  });
  const finished = theirs.filter(Boolean);
  for (const peer of ours ? finished : []) {
    const agrees = ours.endless
      ? Math.abs(ours.mean / peer.mean - 1) < 1e-9
      : ours.exactMean === peer.exactMean && ours.outcomes === peer.outcomes;
    if (!agrees) throw new Error(`The odds of ${formula} differ from icepool's.`);
  }
  return [ours, finished.sort((a, b) => a.ms - b.ms)[0]];
}
