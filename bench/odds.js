import { measure, node } from "./fresh.js";
import { figure, table, times } from "./table.js";

table(
  "Exact odds beside @yipe/dice, in milliseconds",
  ["Formula", "Astragal", "@yipe/dice", "Ratio"],
  ["1000d6", "100d100", "20d20kh10", "100d20kh50"].map((formula) => {
    const [ours, theirs] = measure([node("odds", formula), node("yipe", formula)]);
    if (Math.abs(ours.mean / theirs.mean - 1) > 1e-6) throw new Error(`The means of ${formula} differ.`);
    return [`\`${formula}\``, figure(ours.ms), figure(theirs.ms), times(theirs.ms / ours.ms)];
  }),
);

table(
  "Memory, in MB",
  ["Formula", "Heap kept", "Process peak"],
  ["100d6", "1000d6"].map((formula) => {
    const [{ heldMB, peakMB }] = measure([node("odds", formula, "weigh")]);
    return [`\`${formula}\``, figure(heldMB), figure(peakMB)];
  }),
);
