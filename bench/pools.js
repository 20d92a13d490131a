import { hasIcepool, race } from "./icepool.js";
import { figure, table, times } from "./table.js";

// Each has its name and size in one-icepool.py.
const ROWS = [
  ["{10d6+10d8+10d10}kh10", "three kinds", 10],
  ["{12d6+12d8}dl3", "two kinds", 12],
  ["{4d4+4d6+4d8+4d10+4d12+4d20}kh8", "six kinds", 4],
  ["10d10!!kh5", "compounding", 10],
  ["20d20kh10", "best half", 20],
  ["100d6", "sum", 100],
  ["100d10count>=8", "count", 100],
  ["1000d10count>=8", "count", 1000],
];

if (hasIcepool("pools"))
  table(
    "Pools beside icepool, in milliseconds",
    ["Formula", "Astragal", "icepool", "Ratio"],
    ROWS.map(([formula, name, size]) => {
      const [ours, peer] = race(formula, name, size);
      return [`\`${formula}\``, figure(ours.ms), figure(peer.ms), times(peer.ms / ours.ms)];
    }),
  );
