import { expect, test, vi } from "vitest";
import { answerLines } from "../src/format/odds/chart.js";
import { csvLines } from "../src/format/odds/csv.js";
import { exactSeries } from "../src/format/odds/series.js";
import { odds } from "../src/index.js";

test("a mean or a variance is worked out only if it is shown", () => {
  const found = odds("1d4 >= 2");
  const [mean, variance] = ["mean", "variance"].map((figure) => vi.spyOn(found, figure, "get"));
  const series = exactSeries("check", found);
  expect([[...csvLines([series])].at(-1), answerLines([series], 80)]).toEqual([
    "1,0.75,0.75,1",
    ["75% (3/4)"],
  ]);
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
