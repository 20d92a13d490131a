import { expect, test } from "vitest";
import { odds } from "../src/index.js";
import { refusal } from "./support/refusal.js";

test.each([
  ["2/(1d8! < 300)", "zero"],
  ["2/(1d8! < 30000)", "zero"],
  ["1/(1d6!-6001)", "zero"],
  ["1/(1d6!-1d6!-5000)", "zero"],
  ["1/(3*2d6!-9000)", "zero"],
  ["1/(1d6!%1000-999)", "zero"],
  ["1/(300d6! < 90000)", "zero"],
  ["let a = 1d8!; 2/(a < 3000)", "zero"],
  ["let a = 1d8!; a + 2/(a < 3000) + a", "zero"],
  ["let p = 3d6!; p + 2/(p count=6 < 500)", "zero"],
  ["define share(n) = 2/(n < 3000); 3 times share(1d8!)", "zero"],
  ["mod(5, 1d8! < 3000)", "zero"],
  ["5 % (1d8! < 3000)", "zero"],
  ["(1d8! < 3000)**-1", "zero"],
  ["2/(1d8!!count<300)", "zero"],
  ["2/(4d6!!kh1 < 3000)", "zero"],
  ["2**(if 1d8! > 3000 then 0.5 else 1)", "whole"],
  ["(1-2*(1d8! > 3000))d6", "not negative"],
  ["(min(3000-1d8!, 2)) times 1d6", "not negative"],
  ["1d(min(3000-1d8!, 4))", "sides"],
  ["if 1d8! > 3000 then @missing else 1", "no value"],
  ["if 1d8! == 3001 then 1/(1d2-1) else 1", "zero"],
  ["let n = 0; repeat (set n = n+1) until 1d2 == 1; 2/(n < 9000)", "zero"],
  ["let n = 0; let x = 0; repeat (set n = n+1; set x = 1/(n-200)) until 1d2 == 1; n", "zero"],
  ["let x = 0; repeat (set x = 1/(1d8! < 3000)) until 1d2 == 1; x", "zero"],
  ["let x = 1d6!-1d6!; (if x == 0 then 0 else 6/x) + 2/(1d8! < 3000)", "zero"],
])("%s is refused, though only a roll past the cut fails", (text, cause) => {
  const { code, message } = refusal(() => odds(text));
  expect([code, message]).toEqual(["INVALID", expect.stringContaining(cause)]);
});

test.each([
  "1/(1d6!-6)",
  "1/(1d6!-6000)",
  "1/(2*1d6!-7)",
  "1/(1d6!%6)",
  "100/20d6!",
  "1/(1d6!-1d6!+0.5)",
  "1/(2d6!count=1-3)",
  "1/(60d6!count=1 < 61)",
  "1/(1d8!!max300 < 301)",
  "1/(3d6!kh2-13)",
  "let x = 1d6!-1d6!; if x == 0 then 0 else 6/x",
  "let x = 1d6!; if x == 6001 then 0 else 6/(x-6001)",
  "let x = 1d6!; 1/(x-x+1)",
  "let p = 2d6!; 1/(size(p) - p count=6 - 1)",
  "let n = 1d6!; 1/((n)d2 - n + 1)",
  "if 1d8! == 3000 then @missing else 1",
  "(1d6!)d6",
  "let n = 0; repeat (set n = n+2) until 1d2 == 1; 1/(n-9001)",
])("%s cannot fail, and is answered", (text) => {
  expect(odds(text).omitted.toNumber()).toBeLessThanOrEqual(1e-12);
});
