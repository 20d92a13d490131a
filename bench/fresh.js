// Every run is a fresh process, so that no cache or compiled code helps.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const RUNS = Number(process.env.RUNS ?? 3);
export const MOST_SECONDS = 60;

export const node = (...args) => [process.execPath, join(import.meta.dirname, "one-odds.js"), ...args];
export const python = (script, ...args) => ["python3", join(import.meta.dirname, script), ...args];

/** What the command prints, as JSON. Undefined if it runs out of time. */
export function run([program, ...args]) {
  const { stdout, stderr, status, error } = spawnSync(program, args, { timeout: 1000 * MOST_SECONDS });
  if (error?.code === "ETIMEDOUT") return undefined;
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return JSON.parse(stdout);
}

/**
 * For each command, the run of median time, or undefined if it is refused or too slow. They take turns, so that a
 * slow spell of the machine falls on all.
 */
export function measure(commands, runs = RUNS) {
  const results = commands.map(() => []);
  const hasFailed = (all) => all.some((each) => !(each?.ms >= 0));
  for (let round = 0; round < runs; round++)
    for (const [index, all] of results.entries()) if (!hasFailed(all)) all.push(run(commands[index]));
  return results.map((all) => (hasFailed(all) ? undefined : all.sort((a, b) => a.ms - b.ms)[runs >> 1]));
}
