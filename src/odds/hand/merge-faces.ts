// Faces that no question tells apart are one face. `4d4000000000count>=5` has three: below 5, 5, and above it. And
// a deck that is only asked for its sets has no suits.
import { type Exact, floor } from "../../core/exact.js";
import { type FaceTest, isSymbolTest } from "../../rules/faces.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { hasNumber, type Item, isCard, numberIn, timesShown, wordIn } from "../../rules/items.js";
import { type Chain, type Stage, survivors } from "../../rules/stages.js";
import { hasOnlyNumbers } from "../pool/die.js";
import { addsDice, type Merging, type Pool, poolsIn, type Setting } from "../pool/pool.js";
import { poolsOf, type Question } from "./question.js";

/** What tells two items apart, beyond the tests of counts and stages. */
type Matches = "nothing" | "numbers" | "symbols" | "faces";

export function withMergedFaces(questions: readonly Question[], setting: Setting): Setting {
  const pools = poolsIn(questions.flatMap(poolsOf)).flatMap(withParts);
  setting.budget.step(2 * pools.length);
  const [first, second] = questions;
  // The sum of one die is that die, so what it is compared with are tests of its faces.
  const edges =
    first?.is === "sum" && !second && setting.edges && mostItemsIn(first.pool) <= 1
      ? setting.edges
      : undefined;
  const matches = new Set([...(edges ? [] : questions.map(matchesOf)), ...pools.map(matchesIn)]);
  const hasCards = pools.some(holdsCards);
  if (matches.has("faces") || (matches.has("numbers") && !hasCards)) return setting;

  const stages = pools.flatMap(stagesOf);
  const counts = questions.flatMap((each) =>
    each.is === "count" ? [each.rules.success, each.rules.failure] : [],
  );
  const tests = [...counts, ...stages.flatMap(testsOf)].filter((test) => test !== undefined);
  const symbols = [...new Set(tests.filter(isSymbolTest).map(({ symbol }) => symbol))];
  const readsSymbols = symbols.length > 0 || matches.has("symbols");
  // A keep goes by the order of whole faces, which merging them would change.
  if (readsSymbols && stages.some(({ type }) => type === "keep")) return setting;
  const targets = tests.flatMap((test) =>
    typeof test === "object" && "target" in test ? [test.target] : [],
  );
  const starts = matches.has("numbers")
    ? undefined
    : startsOf([...targets, ...(edges ?? [])], pools, setting);

  const faces = new Map<string, Item>();
  function faceFor(item: Item): Item {
    const face = readsSymbols || !hasNumber(item) ? item : numberIn(item);
    const number = numberIn(face);
    const range = starts && typeof number === "number" ? `from ${rangeOf(number, starts)}` : number;
    const isWhole = matches.has("symbols") || (matches.has("numbers") && !hasNumber(face));
    const shows = isWhole ? wordIn(face) : symbols.map((symbol) => timesShown(face, symbol));
    setting.budget.step(2 + symbols.length);
    const key = `${hasNumber(face) && range} ${shows}`;
    if (!faces.has(key)) faces.set(key, face);
    return faces.get(key) ?? face;
  }
  const merging: Merging = { starts, faceFor };
  return { ...setting, merging };
}

/** The first number of each range that no test, bound or die's end divides. */
function startsOf(
  targets: readonly Exact[],
  pools: readonly Pool[],
  { budget }: Setting,
): number[] | undefined {
  const stages = pools.flatMap(stagesOf);
  const chains = stages.filter((stage) => stage.type === "chain");
  const dice = pools.flatMap((pool) => (pool.is === "dice" && pool.faces ? [pool.faces] : []));
  const edges = [
    ...targets.map(floor).filter((edge) => typeof edge === "number"),
    ...stages.flatMap((stage) =>
      stage.type === "bound" ? [stage.low, stage.high].filter(Number.isFinite) : [],
    ),
    ...(chains.length > 0 ? dice.flatMap(({ lowest, highest }) => [lowest, highest]) : []),
  ];
  // Compounding adds faces up, which is no matter only if it takes a die past every edge.
  const top = edges.reduce((a, b) => Math.max(a, b), 0);
  const passesAll = ({ explode }: Chain): boolean =>
    explode.every((test) => test === "highest") &&
    dice.every(({ lowest, highest }) => lowest > 0 && highest === top);
  if (chains.some((chain) => chain.style === "compound" && !passesAll(chain))) return undefined;
  // An edge is a range of its own, and so is each face that penetrating can lower onto it.
  const width = 2 + chains.filter(({ style }) => style === "penetrate").length;
  budget.step(edges.length * width);
  const starts = new Set(edges.flatMap((edge) => Array.from({ length: width }, (_, above) => edge + above)));
  return [...starts].sort((a, b) => a - b);
}

/** How many of the ascending starts a number has reached. */
function rangeOf(number: number, starts: readonly number[]): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? Infinity) <= number) low = middle + 1;
    else high = middle;
  }
  return low;
}

function matchesOf(question: Question): Matches {
  if (question.is === "function") return FUNCTIONS[question.name].matches;
  return ({ sum: "numbers", size: "nothing", count: "nothing", symbols: "symbols", hand: "faces" } as const)[
    question.is
  ];
}

function matchesIn(pool: Pool): Matches {
  if (pool.is === "function") return FUNCTIONS[pool.name].matches;
  return pool.is === "each" || rollsOnAfterMixedKeep(pool, false) ? "faces" : "nothing";
}

/** Where unlike dice are kept and then rolled on, it matters which was higher. */
function rollsOnAfterMixedKeep(pool: Pool, chainOutside: boolean): boolean {
  if (pool.is !== "mixed") return false;
  const lastChain = pool.stages.findLastIndex(({ type }) => type === "chain");
  return (
    pool.stages.some(({ type }, index) => type === "keep" && (chainOutside || index < lastChain)) ||
    pool.parts.some((part) => rollsOnAfterMixedKeep(part, chainOutside || lastChain >= 0))
  );
}

function withParts(pool: Pool): Pool[] {
  return pool.is === "mixed" ? [pool, ...pool.parts.flatMap(withParts)] : [pool];
}

function stagesOf(pool: Pool): readonly Stage[] {
  return "stages" in pool ? pool.stages : [];
}

function testsOf(stage: Stage): readonly FaceTest[] {
  switch (stage.type) {
    case "keep":
    case "bound":
      return [];
    case "filter":
      return [stage.test];
    case "chain":
      return [...stage.rerollUntil, ...stage.rerollOnce, ...stage.explode];
  }
}

function holdsCards(pool: Pool): boolean {
  if (pool.is === "known") return pool.items.some(isCard);
  if (pool.is === "drawn") return pool.deck.some(({ word }) => word !== undefined);
  if (pool.is !== "dice") return false;
  if (!pool.faces) return !hasOnlyNumbers(pool.die);
  return !!pool.faces.words || !!pool.faces.runs?.some(({ word }) => word !== undefined);
}

function mostItemsIn(pool: Pool): number {
  if (pool.is === "known") return pool.items.length;
  if (pool.is === "function" || pool.is === "each") return Infinity;
  const size = "parts" in pool ? pool.parts.reduce((sum, part) => sum + mostItemsIn(part), 0) : pool.count;
  return stagesOf(pool).reduce(
    (most, stage) => (stage.type === "keep" ? survivors(stage, most) : addsDice(stage) ? Infinity : most),
    size,
  );
}
