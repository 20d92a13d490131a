import fc from "fast-check";
import { expect, test } from "vitest";
import { findRolls } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const texts = (message) => findRolls(message).map(({ text }) => text);

test.each([
  ["no dice [here]", []],
  ["[[1d20]][[2d6]]", ["1d20", "2d6"]],
  ["[[2d6[fire]]]", ["2d6[fire]"]],
  ["[[ [[1d4]]d6 ]]", [" [[1d4]]d6 "]],
  ["[[[[1d4]]d6]]", ["[[1d4]]d6"]],
  ["[[1d6+[[1d4]]]]", ["1d6+[[1d4]]"]],
  ["[[[1d4]] or [[1d6]]]", ["1d4", "1d6"]],
  ["[[1,2],[3,4]]", []],
  ["［［２ｄ６［火］］］", ["２ｄ６［火］"]],
  ["[[1d6\n+2]]", ["1d6\n+2"]],
  ["[[]]", [""]],
])("the outermost rolls of %j are %j", (message, expected) => expect(texts(message)).toEqual(expected));

test.each([
  ["[[1d6", []],
  ["[[2d6[fire]]", []],
  ["[[1d6 then [[1d8]] and [[1d4]]", ["1d8", "1d4"]],
  ["[[1d6] then [[1d8]]", ["1d8"]],
  ["[[ [[1d4]]d6 ]", ["1d4"]],
  ["[[[1d6]]", ["1d6"]],
  ["]] :] [[1d6]]] :[", ["1d6"]],
])("stray brackets in %j hide no closed roll", (message, expected) =>
  expect(texts(message)).toEqual(expected),
);

test("places cover the brackets, in order and with no overlap", () => {
  const piece = fc.constantFrom("[", "]", "[[", "]]", "d6", "🎲");
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const message = `${pieces.join("")} [[1d6]]`;
      let done = 0;
      for (const { text, start, end } of findRolls(message)) {
        expect([message.slice(start, end), start >= done]).toEqual([`[[${text}]]`, true]);
        done = end;
      }
      expect(done).toBe(message.length);
    }),
  );
});

test("a million brackets are no obstacle", () => {
  const many = "[".repeat(1e6);
  expect(texts(`${many}1d6]]`)).toEqual(["1d6"]);
  expect(findRolls(many + "]".repeat(1e6)).map(({ start, end }) => [start, end])).toEqual([[0, 2e6]]);
});

test.each([[undefined], [null], [6], [["[[1d6]]"]]])("%j is no message", (message) => {
  expect(refusal(() => findRolls(message)).code).toBe("INVALID");
});
