// node reach.js [HOW MANY] [SEED]: the share of table-sized formulas and rules whose exact odds are refused.
import { odds, seededRandom } from "../dist/index.js";

const [wanted = 1000, seed = "reach"] = process.argv.slice(2);

const MOST_DICE = 12;
const SIDES = [4, 6, 8, 10, 12, 20, 100];

let random = seededRandom(seed);
const upTo = (most) => random.face(most);
const pick = (...choices) => choices[upTo(choices.length) - 1];

/** Gives a modifier's text for a number of sides. Explosions are on one face, or on up to half of them. */
function modifier(dice) {
  const share = upTo(100) / 100;
  const face = (sides) => Math.ceil(share * sides);
  const low = (sides) => Math.ceil((share * sides) / 2);
  const high = (sides) => sides + 1 - low(sides);
  const ranked = `${pick("kh", "kl", "dh", "dl")}${upTo(Math.max(dice - 1, 1))}`;
  const explosion = pick("!", "!", "!!", "!p", "!o");
  const trigger = pick(
    () => "",
    () => "",
    (sides) => `>=${high(sides)}`,
    (sides) => `=${face(sides)}`,
  );
  const [reroll, filter, failures] = [pick("ro", "rr"), pick("k>=", "d>=", "k<=", "d="), pick("", "f1")];
  return pick(
    ...Array(3).fill(() => ranked),
    ...Array(3).fill((sides) => explosion + trigger(sides)),
    (sides) => `${reroll}<=${low(sides)}`,
    (sides) => filter + face(sides),
    pick(
      (sides) => `min${low(sides)}`,
      (sides) => `max${high(sides)}`,
    ),
    (sides) => `count>=${face(sides)}${failures}`,
  );
}

/** Half are like dice. In a mixed pool the first modifier goes on each term or on the whole. */
function formula() {
  const dice = upTo(MOST_DICE);
  const [first, second] = [modifier(dice), modifier(dice)];
  const rolled = Array.from({ length: pick(1, dice) }, () => pick(...SIDES));
  const kinds = SIDES.filter((sides) => rolled.includes(sides));
  const largest = kinds.at(-1);
  if (kinds.length === 1) return `${dice}d${largest}${first(largest)}${second(largest)}`;
  const terms = (each) =>
    kinds.map((sides) => `${rolled.filter((die) => die === sides).length}d${sides}${each(sides)}`).join("+");
  return pick(
    `{${terms(first)}}${second(largest)}`,
    `{${terms(() => "")}}${first(largest)}${second(largest)}`,
  );
}

/** One named pool of which two things are asked, two named pools against each other, or a repeated attack. */
function rule() {
  const count = upTo(MOST_DICE);
  const sides = pick(...SIDES);
  const mixed = () => `{${Math.ceil(count / 2)}d${sides}+${count >> 1}d${pick(...SIDES)}}`;
  const pool = () =>
    pick(`${count}d${sides}`, `${count}d${sides}`, mixed()) + pick(() => "", modifier(count))(sides);
  const question = (name) =>
    pick(
      `(0+${name})`,
      `(${name} count>=${upTo(sides)})`,
      `(${name} count=${pick(1, sides)})`,
      `(0+${name} ${pick("kh", "kl")}${upTo(Math.min(count, 3))})`,
      `(0+${pick("sets", "runs")}(${name}) kh1)`,
    );
  const twice = () => `let p = ${pool()}; if ${question("p")} > ${upTo(count)} then ${question("p")} else 0`;
  const against = () =>
    `let p = ${pool()}; let q = ${upTo(6)}d${sides}; ${pick("beats(p, q)", "0+cancel(p, q) kh1", `${question("p")} > ${question("q")}`)}`;
  const attacks = () =>
    `${upTo(6)} times (let a = 1d20; if a == 20 then 2*${pool()} else if a >= ${upTo(19)} then ${pool()} else 0)`;
  return pick(twice, twice, against, attacks)();
}

function measure(what, write) {
  const times = [];
  const refused = [];
  while (times.length < Number(wanted)) {
    const text = write();
    const start = process.cpuUsage();
    try {
      odds(text);
    } catch (error) {
      if (!error.code) throw error;
      // Two modifiers may not go together, as with two counts.
      if (error.code !== "LIMIT") continue;
      refused.push(text);
    }
    const { user, system } = process.cpuUsage(start);
    times.push({ text, ms: (user + system) / 1000 });
  }

  times.sort((a, b) => a.ms - b.ms);
  const at = (share) => times[Math.ceil(share * times.length) - 1].ms.toFixed(1);
  for (const text of refused) console.log(`refused: ${text}`);
  console.log(
    `${refused.length} of ${times.length} ${what} refused (${((100 * refused.length) / times.length).toFixed(1)}%)`,
  );
  console.log(
    `CPU milliseconds: median ${at(0.5)}, 99th percentile ${at(0.99)}, worst ${at(1)} (${times.at(-1).text})`,
  );
}

measure("formulas", formula);
random = seededRandom(seed);
measure("rules", rule);
