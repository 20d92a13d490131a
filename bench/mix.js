// A process can settle into slow code and stay there, so the worst of many matters as much as the median.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BUILDS, copyOf, entryOf } from "./release.js";
import { table } from "./table.js";

const PROCESSES = 15;

const pairs = Object.values(BUILDS).map((build) => [build, copyOf(build)].map(entryOf));
const runs = Array.from({ length: PROCESSES }, () =>
  pairs.map((pair) =>
    JSON.parse(execFileSync(process.execPath, [join(import.meta.dirname, "one-mix.js"), ...pair])),
  ),
);

table(
  `A mix in ${PROCESSES} processes with two copies each, in nanoseconds a roll`,
  ["Formula", "Median", "Worst", "First release, median", "First release, worst"],
  Object.keys(runs[0][0]).map((text) => [
    `\`${text}\``,
    ...pairs.flatMap((_, build) => {
      const all = runs.flatMap((run) => run[build][text]).sort((a, b) => a - b);
      return [all[all.length >> 1], all.at(-1)].map(Math.round);
    }),
  ]),
);
