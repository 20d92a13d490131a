// Checks that each part of the code imports only from the layers below it.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { filesIn, nodesOf } from "./source.js";

/** From the top. Two parts in one row do not import each other. */
const LAYERS = [
  ["web/src"],
  ["src/cli"],
  ["src/internal"],
  ["src/anydice"],
  ["src/index"],
  ["src/format"],
  ["src/games"],
  ["src/simulate"],
  ["src/roll", "src/odds"],
  ["src/notation"],
  ["src/rules", "src/die"],
  ["src/tree", "src/random"],
  ["src/core"],
];

/** The page uses the library through its entries alone. */
const ENTRIES = ["src/index", "src/internal", "src/anydice/index"];

const partOf = (path) => LAYERS.flat().find((part) => `${path}/`.startsWith(`${part}/`));
const rowOf = (part) => LAYERS.findIndex((row) => row.includes(part));

function objection(file, target) {
  const [from, to] = [partOf(file), partOf(target)];
  if (from === to) return undefined;
  if (from === "web/src") return target.startsWith("src/") && !ENTRIES.includes(target) && "is not an entry";
  if (target.startsWith("src/notation/dialects/")) return "is a dialect, which only the notation may know";
  return rowOf(to) <= rowOf(from) && "is not in a layer below";
}

const faults = [];
for (const name of [...filesIn("src", /\.ts$/), ...filesIn("web/src", /\.tsx?$/)]) {
  const file = name.replace(/\.tsx?$/, "");
  if (!partOf(file)) faults.push(`${name} is in no layer.`);
  for (const node of nodesOf(name, readFileSync(name, "utf8"))) {
    const given = /^(?:TS)?(?:Import|Export)/.test(node.type) && node.source?.value;
    if (!given?.startsWith?.(".")) continue;
    const why = objection(file, posix.join(posix.dirname(name), given).replace(/\.[jt]sx?$/, ""));
    if (why) faults.push(`${name} imports ${given}, which ${why}.`);
  }
}
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
