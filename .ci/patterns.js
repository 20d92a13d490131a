// Checks every regular expression in the library, the command and the page for backtracking, with recheck.
// Run it after a build.
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { check } from "recheck";
import { filesIn, nodesOf } from "./source.js";

// Steps are counted, so that a slow machine gives the same answer. The one timeout is for a pattern that recheck
// cannot get through, as when a lookahead holds a long counted repeat.
const NO_CLOCK = { timeout: 120_000, seedingTimeout: null, incubationTimeout: null, attackTimeout: null };
const ANY_TEXT = { ...NO_CLOCK, maxIteration: 2, maxInitialGenerationSize: 100, maxGenerationSize: 30 };
// Players' habits are looked for only in the 400 characters round a fault, where a square is no harm.
const NEAR_A_FAULT = /^dist\/notation\/suggestions\/(?:habit|phrases|other-tools|games)\.js/;
const SHORT_TEXT = { ...ANY_TEXT, checker: "fuzz", maxAttackStringSize: 400, attackLimit: 3_000_000 };

/** Each pattern once, with where it is. */
const patterns = new Map();
/** The lines that call RegExp, until they are seen to run. */
const unseen = new Set();

function add({ source, flags }, where) {
  patterns.set(`${NEAR_A_FAULT.test(where)} /${source}/${flags}`, { source, flags, where });
}

function collectWritten(file) {
  const code = readFileSync(file, "utf8");
  const where = ({ start }) => `${file}:${code.slice(0, start).split("\n").length}`;
  for (const node of nodesOf(file, code)) {
    if (node.regex) add({ source: node.regex.pattern, flags: node.regex.flags }, where(node));
    if (node.callee?.name === "RegExp") unseen.add(where(node));
  }
}

/** Patterns that are put together are caught as they are made. */
async function collectBuilt(files) {
  const Plain = RegExp;
  globalThis.RegExp = new Proxy(Plain, {
    construct(_, given) {
      const made = new Plain(...given);
      const [, url, line] = /(file:.*):(\d+):\d+/.exec(new Error().stack.split("\n")[2]) ?? [];
      const where = url && `${relative(".", fileURLToPath(url))}:${line}`;
      unseen.delete(where);
      if (where?.startsWith("dist/")) add(made, where);
      return made;
    },
  });
  const load = (file) => import(pathToFileURL(resolve(file)).href);
  for (const file of files) if (file !== "dist/cli/main.js") await load(file);
  // These make theirs on first use.
  const { formatOdds, odds, parse } = await load("dist/index.js");
  const { DIALECT_NAMES } = await load("dist/notation/read.js");
  for (const dialect of DIALECT_NAMES) for (const text of ["(4d6kh3)", "(4d6 kh3)"]) parse(text, { dialect });
  (await load("dist/format/columns.js")).wrapped("two words", 8);
  formatOdds(odds("heads: 1d2"), { style: "svg" });
  globalThis.RegExp = Plain;
}

async function faultOf({ source, flags, where }) {
  const { status, complexity, attack, error } = await check(
    source,
    flags,
    NEAR_A_FAULT.test(where) ? SHORT_TEXT : ANY_TEXT,
  );
  if (status === "safe") return undefined;
  const why = error
    ? `could not be checked (${error.kind})`
    : `is ${complexity.summary} on ${attack.pattern}`;
  return `${where}: /${source}/${flags} ${why}`;
}

const built = filesIn("dist", /\.js$/);
for (const file of [...built, ...filesIn("web/src", /\.tsx?$/)]) collectWritten(file);
await collectBuilt(built);
const faults = [...unseen].map(
  (where) => `${where}: this pattern was never made. Run its code in collectBuilt.`,
);
for (const pattern of patterns.values()) faults.push(await faultOf(pattern));
// The check must be able to fail: this is how modifiers were once matched.
const known = {
  source: String.raw`d\d+(?:![!po]?|r[or]?)*k`,
  flags: "g",
  where: "dist/notation/suggestions/habit.js",
};
if (!(await faultOf(known))) faults.push("A pattern that is known to be exponential passed.");

for (const fault of faults.filter(Boolean)) console.error(fault);
if (faults.some(Boolean)) process.exitCode = 1;
else console.log(`None of ${patterns.size} regular expressions backtracks out of hand.`);
