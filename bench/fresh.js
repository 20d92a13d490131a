import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const ONE_ODDS = join(import.meta.dirname, "one-odds.js");
export const RUNS = Number(process.env.RUNS ?? 7);

/**
 * For each list of arguments to one-odds.js, the run of median time. Every run is a fresh process, so that no
 * cache or warm code helps, and the cases take turns, so that a slow spell of the machine falls on all.
 */
export function measure(cases, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () =>
    cases.map((args) => JSON.parse(execFileSync(process.execPath, [ONE_ODDS, ...args]))),
  );
  return cases.map((_, place) => rounds.map((round) => round[place]).sort((a, b) => a.ms - b.ms)[runs >> 1]);
}
