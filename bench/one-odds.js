// node one-odds.js odds|play|yipe TEXT [cold|warm|weigh] [EFFORT]: times the first computation after the imports,
// and prints JSON. With `warm`, it then repeats it, and also gives the median of the last few.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { cpuMilliseconds, median } from "./clock.js";

const [kind, text, mode, effort = 1] = process.argv.slice(2);
const MOST_REPEATS = 40;
const MOST_WARM_MILLISECONDS = 1500;

const KINDS = {
  async odds() {
    const { odds } = await import("../dist/index.js");
    const describe = ({ mean, outcomes, omitted }) => ({
      mean: mean.toNumber(),
      exactMean: String(mean),
      outcomes: outcomes.length,
      endless: omitted.numerator > 0n,
    });
    return [() => odds(text, { effort: Number(effort) }), describe];
  },
  async play() {
    const { bestPlay } = await import("../dist/index.js");
    return [() => bestPlay(text, { effort: Number(effort) }).mean, (mean) => ({ exactMean: String(mean) })];
  },
  async yipe() {
    const { roll } = await import("@yipe/dice/builder");
    const [count, sides, kept] = text.match(/\d+/g).map(Number);
    const compute = () => (kept ? roll(1).d(sides).keepHighest(count, kept) : roll(count).d(sides)).toPMF();
    return [compute, (found) => ({ mean: found.mean() })];
  },
};

function heapMB() {
  if (mode !== "weigh") return 0;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed / 1e6;
}

function warmed(compute) {
  const times = [];
  while (times.length < MOST_REPEATS && times.reduce((a, b) => a + b, 0) < MOST_WARM_MILLISECONDS)
    times.push(cpuMilliseconds(compute));
  return median(times.slice(-Math.ceil(times.length / 4)));
}

const [compute, describe] = await KINDS[kind]();
try {
  const before = heapMB();
  let found;
  const ms = cpuMilliseconds(() => {
    found = compute();
  });
  const memory = { heldMB: heapMB() - before, peakMB: process.resourceUsage().maxRSS / 1000 };
  const warm = mode === "warm" ? warmed(compute) : undefined;
  console.log(JSON.stringify({ ms, warm, ...memory, ...describe(found) }));
} catch (error) {
  if (error.code !== "LIMIT") throw error;
  console.log(JSON.stringify({ refused: true }));
}
