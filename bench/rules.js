import { readFileSync } from "node:fs";
import { measure } from "./fresh.js";
import { hasIcepool, race } from "./icepool.js";
import { table, times } from "./table.js";

const CASES = JSON.parse(readFileSync(new URL("../test/cases/rules-large.json", import.meta.url), "utf8"));
// For each case in turn: its name and size in one-icepool.py, and a title where its text is long.
const ROWS = [
  ["botch", 20, "three counts on a named `20d10`"],
  ["sets", 30],
  ["runs", 20],
  ["beats", 10],
  ["swings", 40, "`40 times swing(5, 15)`"],
  ["cancel", 12],
  ["symbols", 10, "ten dice with symbols against ten"],
  ["risk", 30, "Risk, 30 armies against 30"],
  ["names", 12, "twelve named attacks in one sum"],
  ["spread", 30],
];

if (hasIcepool("rules")) {
  const ratios = [];
  const rows = CASES.map(({ formula }, place) => {
    const [name, size, title = `\`${formula}\``] = ROWS[place];
    const [ours, peer] = race(formula, name, size);
    ratios.push(peer.ms / ours.ms);
    const [warm] = measure([["astragal", formula, "warm"]]);
    return [title, ours.ms.toFixed(1), peer.ms.toFixed(1), times(ratios.at(-1), 1), warm.ms.toFixed(1)];
  });
  const [below, above] = ratios.sort((a, b) => a - b).slice((ratios.length - 1) >> 1);
  table(
    "Whole rules beside icepool, in milliseconds",
    ["Rule", "Astragal", "icepool", "Ratio", "Astragal, warm"],
    [...rows, ["median", "", "", times(ratios.length % 2 ? below : (below + above) / 2, 5), ""]],
  );
}
