// What the web page needs beyond the public entry. The package does not export this, so any of it may change.

export { looksLikeAnyDice } from "./anydice/looks-like.js";
export { chanceInFull, meanInFull, shortTotal } from "./core/figures.js";
export { excerpt, grouped, printable } from "./core/quote.js";
export { isWholeIn } from "./core/whole.js";
export { pips, showsPips } from "./die/pips.js";
export { checkComputerName, checkSides, checkUsername } from "./die/rules.js";
export { stepsInWords } from "./format/explain/explain.js";
export { aimsAtCheck, positionInWords, slipInWords, worthInWords } from "./format/games/play.js";
export { loopNames, type StrategyTable, strategyTables } from "./format/games/strategy.js";
export { strategyCsvLines } from "./format/games/strategy-text.js";
export { csvLines, firstLine, textCell } from "./format/odds/csv.js";
export { BEST_PLAY, caveats, leftOutNotes, premises } from "./format/odds/notes.js";
export { headingsOf, type ResultHeading } from "./format/odds/results.js";
export { binNumber, type Cell, type Row, type Rows, rowLabel, rowNotes, rowsOf } from "./format/odds/rows.js";
export {
  estimatedSeries,
  exactSeries,
  letterOf,
  passChance,
  percentIn,
  type Series,
  share,
} from "./format/odds/series.js";
export { svgOf } from "./format/odds/svg.js";
export { readRange, type SweepCell, sweepFigures } from "./format/odds/sweep.js";
export { chanceIn, gridOf, type Joint, togetherCsvLines } from "./format/odds/together.js";
export { versusInWords } from "./format/odds/versus.js";
export { wordLabel, wordRows } from "./format/odds/word-rows.js";
export { fateOf } from "./format/roll/fate.js";
export { choicesFor, type ShownDie } from "./games/advice.js";
export { checkCupData } from "./games/cup-data.js";
export { MOST_IN_CUP } from "./games/cup-dice.js";
export { Duel, MAX_ROLLS, replayDuel } from "./games/duel.js";
export { callOn, type Pair, tallyOf } from "./games/paradise.js";
export { aimOf, computersTurn, type Played, ranked, replay, slipsOf, verdict } from "./games/play.js";
export { scoringOf } from "./games/scoring.js";
export { SCORING_RULES, type ScoringRule } from "./games/scoring-rules.js";
export { GAMES, gameNamed } from "./games/shipped.js";
export { readNumber } from "./notation/number.js";
export { DIALECT_NAMES, read } from "./notation/read.js";
export { menusOf } from "./notation/reading.js";
export { type Ready, withVariables } from "./notation/variables.js";
export { Budget, TooMuchWork } from "./odds/distribution/budget.js";
export { MOST_EFFORT, oddsWithin } from "./odds/odds.js";
export type { Summary } from "./odds/summary.js";
export type { Axis } from "./odds/sweep.js";
export { checkRoll } from "./roll/stored.js";
export { Simulation } from "./simulate/simulate.js";
export { choicesIn } from "./tree/traverse.js";
