import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import diceRollerParser from "dice-roller-parser";
import droll from "droll";
import { roll, secureRandom } from "../dist/index.js";
import { cpuMilliseconds, median } from "./clock.js";
import { figure, table, times } from "./table.js";

// Calls are timed in batches, as one can take less time than reading the clock.
const BATCH = 1000;
const MILLISECONDS_PER_ROUND = 60;
const ROUNDS = 7;

const d = (sides) => secureRandom.face(sides);

function sum(count, one) {
  let total = 0;
  for (let each = 0; each < count; each++) total += one();
  return total;
}

function bestThree() {
  const [a, b, c, e] = [d(6), d(6), d(6), d(6)];
  return a + b + c + e - Math.min(a, b, c, e);
}

function exploding() {
  const face = d(6);
  return face === 6 ? 6 + exploding() : face;
}

// dice-roller-parser follows Roll20, where > means "at least".
const CASES = [
  { text: "1d20+5", stem: "1d20", plain: true, mean: 15.5, loop: () => d(20) + 5 },
  { text: "4d6kh3", mean: 12.24, loop: bestThree },
  { text: "8d6", plain: true, mean: 28, loop: () => sum(8, () => d(6)) },
  {
    text: "10d10>=8",
    ours: "10d10count>=8",
    roll20: "10d10>8",
    mean: 3,
    loop: () => sum(10, () => +(d(10) >= 8)),
  },
  { text: "3d6!", mean: 12.6, loop: () => sum(3, exploding) },
  { text: "100d6", plain: true, mean: 350, loop: () => sum(100, () => d(6)) },
];

const parser = new diceRollerParser.DiceRoller();
const LIBRARIES = {
  astragal: (text) => roll(text).total,
  rpg: (text) => new DiceRoll(text).total,
  parser: (text) => parser.roll(text).value,
  droll: (text) => droll.roll(text).total,
};

/** Nanoseconds a call, by name. A mean that is off shows that a library read another formula. */
function measure(calls, mean) {
  for (const [name, call] of Object.entries(calls)) {
    const found = sum(4000, call) / 4000;
    if (Math.abs(found / mean - 1) > 0.06) throw new Error(`${name} averages ${found}, not ${mean}.`);
  }
  // The libraries take turns, so that a slow spell of the machine falls on all.
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(calls).map(nanoseconds));
  const medianAt = (index) => median(rounds.map((round) => round[index]));
  return Object.fromEntries(Object.keys(calls).map((name, index) => [name, medianAt(index)]));
}

function nanoseconds(call) {
  let [spent, calls] = [0, 0];
  for (; spent < MILLISECONDS_PER_ROUND; calls += BATCH) spent += cpuMilliseconds(() => sum(BATCH, call));
  return (spent * 1e6) / calls;
}

function callsFor(each, makeCall) {
  const names = Object.keys(LIBRARIES).filter((name) => name !== "droll" || each.plain);
  return Object.fromEntries(names.map((name) => [name, makeCall(LIBRARIES[name], name)]));
}

function repeated(each) {
  const calls = callsFor(each, (call, name) => {
    const text = (name === "parser" && each.roll20) || each.text;
    return () => call(text);
  });
  return measure({ ...calls, loop: each.loop }, each.mean);
}

/** A bonus that keeps rising makes each text new. Every library pays for building the string. */
function neverRepeated(each) {
  let bonus = 10_000;
  const calls = callsFor(each, (call, name) => {
    const stem = { astragal: each.ours, parser: each.roll20 }[name] ?? each.stem ?? each.text;
    return () => call(`${stem}+${++bonus}`) - bonus;
  });
  return measure(calls, each.stem ? 10.5 : each.mean);
}

function printed({ text }) {
  // Reading a character makes the engine join the pieces of the line.
  return measure({ line: () => String(roll(text)).charCodeAt(0) }, text.charCodeAt(0)).line;
}

table(
  "Rolling, in nanoseconds",
  [
    "Formula",
    "Total",
    "Against the faster peer",
    "Against droll",
    "Hand-written loop",
    "New text",
    "Against the faster peer",
    "Printed",
  ],
  CASES.map((each) => {
    const [known, fresh] = [repeated(each), neverRepeated(each)];
    const againstPeers = (ns) => times(Math.min(ns.rpg, ns.parser) / ns.astragal);
    return [
      `\`${each.text}\``,
      figure(known.astragal),
      againstPeers(known),
      known.droll ? times(known.droll / known.astragal) : "",
      figure(known.loop),
      figure(fresh.astragal),
      againstPeers(fresh),
      figure(printed(each)),
    ];
  }),
);
