// Times the solver beside the dynamic programs of one-game.py.
import { GAMES } from "../dist/games/shipped.js";
import { measure, node, python, RUNS } from "./fresh.js";
import { figure, table, times } from "./table.js";

// The size of each shipped game in one-game.py; one with about ten times the states; and the edits that make it.
const SIZES = {
  pig: [100, 1000, "Pig to 1,000", [["100", "1000"]]],
  "shut-the-box": [9, 12, "twelve tiles", [["1..9", "1..12"]]],
  threes: [
    5,
    9,
    "nine dice",
    [
      ["= 5", "= 9"],
      ["1..5", "1..9"],
    ],
  ],
  yahtzee: [2, 26, "26 rerolls", [["2 times", "26 times"]]],
  potions: [
    12,
    39,
    "39 hit points against 52",
    [
      ["12", "39"],
      ["16", "52"],
    ],
  ],
};

const upperSection = (boxes) => `let open = {1..${boxes}}
let score = 0
repeat ${boxes} times (
  let hand = 5d6
  repeat 2 times (choose kept from any of hand; set hand = {kept + (5-size(kept))d6})
  choose box from open
  set open = cancel(open, {box})
  set score = score + box*(hand count=box)
)
aim high score`;

const EFFORTS = [1, 3, 10, 30, 100];

function row(title, text, name, size, runs) {
  const effort = EFFORTS.find((each) => measure([node("play", text, "cold", each)], 1)[0]);
  const [peer, ours] = measure(
    [python("one-game.py", name, size), node("play", text, "warm", effort ?? 1)],
    runs,
  );
  const start = [title, peer.states.toLocaleString("en-US"), effort ?? "none"];
  if (!ours) return [...start, "refused", "", figure(peer.ms), "", "", ""];
  if (ours.exactMean !== peer.exactMean) throw new Error(`The means of ${title} differ.`);
  const milliseconds = [ours.ms, ours.warm, peer.ms].map(figure);
  const perSecond = figure((1000 * peer.states) / ours.warm);
  return [...start, ...milliseconds, times(peer.ms / ours.ms), times(peer.ms / ours.warm), perSecond];
}

const HEADING = [
  "Game",
  "States",
  "Effort",
  "Cold",
  "Warm",
  "Python",
  "Ratio, cold",
  "Ratio, warm",
  "States a second",
];
table(
  "The shipped games beside a dynamic program in Python, in milliseconds",
  HEADING,
  GAMES.map(({ name, title, rule }) => row(title, rule, name, SIZES[name][0], RUNS)),
);
table("Larger games, in one run each", HEADING, [
  ...GAMES.map(({ name, title, rule }) => {
    const [, size, change, edits] = SIZES[name];
    const text = edits.reduce((so, [from, to]) => so.replaceAll(from, to), rule);
    return row(name === "pig" ? change : `${title}, ${change}`, text, name, size, 1);
  }),
  row("Yahtzee's upper section", upperSection(6), "upper", 6, 1),
]);
