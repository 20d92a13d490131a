import { measure, RUNS } from "./fresh.js";
import { BUILDS, entryOf } from "./release.js";
import { table, times } from "./table.js";

/** `peer` is the first argument of one-odds.js. */
function beside(peer, formula, aim, runs) {
  const [ours, theirs] = measure(
    [
      ["astragal", formula],
      [peer, formula],
    ],
    runs,
  );
  if (Math.abs(ours.mean / theirs.mean - 1) > 1e-6) throw new Error(`The means of ${formula} differ.`);
  return [`\`${formula}\``, ours.ms.toFixed(1), theirs.ms.toFixed(1), times(theirs.ms / ours.ms, aim)];
}

const AIMS = {
  "{10d6+10d8+10d10}kh10": 2,
  "{12d6+12d8}dl3": 2,
  "{4d4+4d6+4d8+4d10+4d12+4d20}kh8": 8,
  "10d10!!kh5": 2,
  "1d20+5 >= 15": 1,
  "100d6": 1,
  "1000d6": 1,
  "20d20kh10": 1,
  "100d20kh50": 1,
  "30d10dh5dl5": 1,
};
table(
  "Exact odds beside the first release, in milliseconds",
  ["Formula", "Astragal", "First release", "Ratio"],
  Object.entries(AIMS).map(([formula, aim]) => beside(entryOf(BUILDS.release), formula, aim, 3 * RUNS)),
);

table(
  "Exact odds beside @yipe/dice, in milliseconds",
  ["Formula", "Astragal", "@yipe/dice", "Ratio"],
  ["1000d6", "100d100", "20d20kh10", "50d10kh25", "100d20kh50"].map((formula) => beside("yipe", formula, 10)),
);

const GROWING = ["100d6", "1000d6"];
table(
  "Memory, in MB",
  ["Formula", "Heap kept", "Process peak"],
  measure(GROWING.map((formula) => ["astragal", formula, "weigh"])).map(({ heldMB, peakMB }, place) => [
    `\`${GROWING[place]}\``,
    heldMB.toFixed(2),
    peakMB.toFixed(0),
  ]),
);
