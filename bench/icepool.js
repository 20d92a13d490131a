// Times our odds beside icepool's.
import { spawnSync } from "node:child_process";
import { measure, node, python, run } from "./fresh.js";

export function hasIcepool(part) {
  const found = spawnSync("python3", ["-c", "import icepool"]).status === 0;
  if (!found) console.log(`\nSkipped ${part}: python3 cannot import icepool. Put its src on PYTHONPATH.`);
  return found;
}

/** Our run, and that of icepool's quickest way. One that is refused or too slow is undefined. */
export function race(text, name, size, mode = "cold") {
  const theirs = python("one-icepool.py", name, size);
  const ways = Array.from({ length: run(theirs) }, (_, way) => [...theirs, way]);
  const [ours, ...peers] = measure([node("odds", text, mode), ...ways]);
  const finished = peers.filter(Boolean);
  for (const peer of ours ? finished : []) {
    const agrees = ours.endless
      ? Math.abs(ours.mean / peer.mean - 1) < 1e-9
      : ours.exactMean === peer.exactMean && ours.outcomes === peer.outcomes;
    if (!agrees) throw new Error(`The odds of ${text} differ from icepool's.`);
  }
  return [ours, finished.sort((a, b) => a.ms - b.ms)[0]];
}
