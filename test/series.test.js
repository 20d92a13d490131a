import { expect, test, vi } from "vitest";
import { reportLines } from "../src/format/odds/chart.js";
import { csvLines } from "../src/format/odds/csv.js";
import { estimatedSeries, exactSeries } from "../src/format/odds/series.js";
import { odds, oddsAll, scriptedRandom, simulate } from "../src/index.js";

test("a mean or a variance is worked out only if it is shown", () => {
  const found = odds("1d4 >= 2");
  const [mean, variance] = ["mean", "variance"].map((figure) => vi.spyOn(found, figure, "get"));
  const series = exactSeries("check", found);
  expect([
    [...csvLines([series])].at(-1),
    [...reportLines([{ series: [series], checks: true }], 80)],
  ]).toEqual(["1,0.75,0.75,1", ["75% (3/4)"]]);
  expect(mean).not.toHaveBeenCalled();
  expect(series.summary.mean).toBe("0.75 (3/4)");
  expect(variance).not.toHaveBeenCalled();
});

test("a summary keeps its figures when it is sent from a worker", () => {
  expect(structuredClone(exactSeries("2d2", odds("2d2")).summary)).toEqual({
    mean: "3.00",
    deviation: "0.71",
    median: "3",
    range: "2 to 4",
  });
});

test("words come in written order, with no mean, for exact odds and estimates alike", () => {
  const rule = 'if 1d2 == 1 then "zap" else "all"';
  const estimate = simulate(rule, { trials: 2, random: scriptedRandom([2, 1]) });
  for (const series of [exactSeries("x", odds(rule)), estimatedSeries("x", estimate)]) {
    expect([series.words, series.summary.mean]).toEqual([["zap", "all"], "none"]);
    expect([...csvLines([series])].slice(1)).toEqual(['"zap",0.5', '"all",0.5']);
  }
});

test("CSV lines words up by word, and keeps words and names as text", () => {
  const series = oddsAll('"=n": 1d2; a: 1d{"=1+1", "1-2"}; b: 1d{"é;@x", "=1+1"}').map((each) =>
    exactSeries(each.name, each),
  );
  expect([...csvLines(series)]).toEqual([
    '\ufefftotal or word,"chance: =n","at least: =n","at most: =n","chance: a","chance: b"',
    "1,0.5,1,0.5,,",
    "2,0.5,0.5,1,,",
    `"'=1+1",,,,0.5,0.5`,
    `"'1-2",,,,0.5,0`,
    `"é;'@x",,,,0,0.5`,
  ]);
});
