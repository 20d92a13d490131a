// node one-anydice.js PROGRAMS: times each program once, after the imports, and prints JSON.
import { readFileSync } from "node:fs";
import { anydice } from "../dist/anydice/index.js";

function timed({ program }) {
  const start = process.cpuUsage();
  let outputs;
  try {
    ({ outputs } = anydice(program));
  } catch (error) {
    if (error.name !== "DiceError") throw error;
  }
  const { user, system } = process.cpuUsage(start);
  return { ms: (user + system) / 1000, means: outputs?.map(({ odds }) => odds?.mean.toNumber() ?? 0) };
}

console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], "utf8")).map(timed)));
