// node one-odds.js astragal|yipe|ENTRY FORMULA [weigh|warm]: times one computation, after the imports, and prints
// JSON. ENTRY is the index.js of another build. With `warm`, it is not the first computation but the tenth.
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
if (mode === "warm") for (let earlier = 0; earlier < 9; earlier++) compute();
const before = heapMB();
const start = performance.now();
let found;
try {
  found = compute();
} catch (error) {
  if (error.code !== "LIMIT") throw error;
  console.log(JSON.stringify({ refused: true }));
  process.exit();
}
const ms = performance.now() - start;
const heldMB = heapMB() - before;
console.log(
  JSON.stringify({ ms, heldMB, peakMB: process.resourceUsage().maxRSS / 1000, ...describe(found) }),
);
