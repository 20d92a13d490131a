// node one-odds.js astragal|yipe|ENTRY FORMULA [weigh|warm]: times one computation, after the imports, and prints
// JSON. ENTRY is the index.js of another build. With `warm`, the time is the least of twenty computations.
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const [library, formula, mode] = process.argv.slice(2);

async function astragal() {
  const { odds } = await import(library === "astragal" ? "../dist/index.js" : pathToFileURL(library).href);
  const describe = ({ mean, outcomes, omitted }) => ({
    mean: mean.toNumber(),
    exactMean: String(mean),
    outcomes: outcomes.length,
    endless: omitted.numerator > 0n,
  });
  return [() => odds(formula), describe];
}

async function yipe() {
  const { roll } = await import("@yipe/dice/builder");
  const [count, sides, kept] = formula.match(/\d+/g).map(Number);
  const compute = () => (kept ? roll(1).d(sides).keepHighest(count, kept) : roll(count).d(sides)).toPMF();
  return [compute, (found) => ({ mean: found.mean() })];
}

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

function heapMB() {
  if (mode === "weigh") collect();
  return process.memoryUsage().heapUsed / 1e6;
}

const [compute, describe] = await (library === "yipe" ? yipe() : astragal());
const before = heapMB();
let [found, ms] = [undefined, Infinity];
try {
  for (let left = mode === "warm" ? 20 : 1; left > 0; left--) {
    const start = performance.now();
    found = compute();
    ms = Math.min(ms, performance.now() - start);
  }
} catch (error) {
  if (error.code !== "LIMIT") throw error;
  console.log(JSON.stringify({ refused: true }));
  process.exit();
}
const heldMB = heapMB() - before;
console.log(
  JSON.stringify({ ms, heldMB, peakMB: process.resourceUsage().maxRSS / 1000, ...describe(found) }),
);
