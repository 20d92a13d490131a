import { expect, test } from "vitest";
import { textCell } from "../src/format/odds/csv.js";

test.each([
  ...["1e5", "1E-5", "007", "50%", "$5", "(5)", "1/2", "１２", "=1+1", " @x", "＝1"],
  ...["Jan 5", "5 January 2024", "MARCH1", "Sept 2", "Mon Jan 5", "3 pm", "2024-01-05T10:00Z"],
  ...["TRUE", " false ", "#N/A", "#DIV/0!"],
])("%j would be converted by a spreadsheet, so it starts with an apostrophe", (text) => {
  expect(textCell(text)).toBe(`"'${text}"`);
});

test.each(["hit", "May", "2 goblins", "1d6", "E4", "chance: 1e5", "true strike", ""])(
  "%j is left alone",
  (text) => {
    expect(textCell(text)).toBe(`"${text}"`);
  },
);
