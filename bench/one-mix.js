// node one-mix.js ENTRY...: rolls a bot's mix with each copy of the library in turn, and prints as JSON what
// each formula takes at the end, in nanoseconds.
import { pathToFileURL } from "node:url";

const MIX = [
  "1d20+5",
  "4d6kh3",
  "8d6",
  "10d10>=8",
  "3d6!",
  "2d6[fire]+3",
  "1d20+5 >= 15",
  "2d20kh1+5",
  "1d4000000000ro1",
  "{1d6/4, 1d8}kh1",
];
const BATCH = 2000;
const FIRST_BATCHES = 12;
const ROUNDS = 20;
const LAST_ROUNDS = 5;

const copies = [];
for (const entry of process.argv.slice(2)) copies.push(await import(pathToFileURL(entry)));

function time({ roll }, text) {
  const start = performance.now();
  for (let each = 0; each < BATCH; each++) roll(text);
  return ((performance.now() - start) * 1e6) / BATCH;
}

// One formula after another, as a bot meets them, and then all together.
for (const text of MIX)
  for (let batch = 0; batch < FIRST_BATCHES; batch++) for (const copy of copies) time(copy, text);
const rounds = Array.from({ length: ROUNDS }, () =>
  MIX.map((text) => copies.map((copy) => time(copy, text))),
);
const settled = (formula, copy) =>
  Math.min(...rounds.slice(-LAST_ROUNDS).map((round) => round[formula][copy]));
console.log(
  JSON.stringify(
    Object.fromEntries(MIX.map((text, formula) => [text, copies.map((_, copy) => settled(formula, copy))])),
  ),
);
