import { hasIcepool, MOST_SECONDS, race } from "./icepool.js";
import { table, times } from "./table.js";

const mixed = (n, ...sides) => `{${sides.map((each) => `${n}d${each}`).join("+")}}`;
// Each has its name in one-icepool.py, a size, and the formula for a size.
const ROWS = [
  ["three kinds", 10, (n) => `${mixed(n, 6, 8, 10)}kh${n}`],
  ["two kinds", 12, (n) => `${mixed(n, 6, 8)}dl${n / 4}`],
  ["six kinds", 4, (n) => `${mixed(n, 4, 6, 8, 10, 12, 20)}kh${2 * n}`],
  ["compounding", 10, (n) => `${n}d10!!kh${n / 2}`],
  ["sum", 100, (n) => `${n}d6`],
  ["best half", 20, (n) => `${n}d20kh${n / 2}`],
  ["count", 100, (n) => `${n}d10count>=8`],
];

function cells([ours, peer]) {
  return [
    ours?.ms.toFixed(1) ?? "refused",
    peer?.ms.toFixed(1) ?? `over ${1000 * MOST_SECONDS}`,
    ours && peer ? times(peer.ms / ours.ms, 1) : "",
  ];
}

if (hasIcepool("pools")) {
  table(
    "Pools beside icepool, in milliseconds; then, in one run each, with ten times the dice rolled and kept",
    ["Formula", "Astragal", "icepool", "Ratio", "Astragal, ten times", "icepool, ten times", "Ratio"],
    ROWS.map(([name, size, formula]) => [
      `\`${formula(size)}\``,
      ...cells(race(formula(size), name, size)),
      ...cells(race(formula(10 * size), name, 10 * size, 1)),
    ]),
  );
}
