import { expect, test } from "vitest";
import { odds } from "../src/index.js";
import { refusal } from "./support/refusal.js";

test.each([
  "2/(1d8! < 300)",
  "1/(1d6!-6001)",
  "let p = 3d6!; p + 2/(p count=6 < 500)",
  "if 1d8! > 3000 then @missing else 1",
  "let n = 0; repeat (set n = n+1) until 1d2 == 1; 2/(n < 9000)",
])("%s fails only past the cut, which is part of what is omitted", (text) => {
  const omitted = odds(text).omitted.toNumber();
  expect(omitted).toBeGreaterThan(0);
  expect(omitted).toBeLessThanOrEqual(1e-12);
});

test.each(["2/(1d8! < 30)", "1/(1d6!-7)", "let p = 3d6!; p + 2/(p count=6 < 5)"])(
  "%s fails before the cut, and is refused",
  (text) => expect(refusal(() => odds(text)).code).toBe("INVALID"),
);

test.each([
  "1/(1d6!-6)",
  "let x = 1d6!-1d6!; if x == 0 then 0 else 6/x",
  "let hp=12; let gold=0; repeat (set hp=max(hp-1,1); set gold=gold+1d6) until 1d20>1; floor(gold/hp)",
])("%s cannot fail, and is answered", (text) => {
  expect(odds(text).omitted.toNumber()).toBeLessThanOrEqual(1e-12);
});
