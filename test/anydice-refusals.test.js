import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { anydice } from "../src/anydice/index.js";
import { outputsOf } from "./support/anydice.js";
import { refusal } from "./support/refusal.js";

/** The fault lies between « and ». */
function expectRefused(marked, code, cause) {
  const error = refusal(() => anydice(marked.replace(/[«»]/g, ""), { effort: 0.02 }));
  expect(error).toMatchObject({
    code,
    message: expect.stringContaining(cause),
    span: { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 },
  });
}

test.each([
  ["«3»d6", 'Put "output" before'],
  ["output d6\n«1»d8", 'Put "output" before'],
  ["function: f { «3» }", 'Put "result:" before'],
  ["output 2«(»d6)", "needs an operator"],
  ["«Output» 3d6", '"output" in small letters'],
  ["«outptu» 3d6", 'Did you mean "output"?'],
  ["«outputd6»", 'space after "output"'],
  ["output«:» 3d6", "No colon"],
  ["output «3D6»", "small d"],
  ["«X1»: 3", "only capital letters"],
  ["output «bonus»", "A variable is in capitals"],
  ["X «=» 3", "write a colon"],
  ["output «highest» 3 of 4d6", "square brackets"],
  ["output 4d6«kh»3", "[highest 3 of 4d6]"],
  ["output d6«!»", "[explode d6]"],
  ["output d6 «+»\noutput d8", 'A value must follow "+"'],
  ["output «[»highest 1 of 2d6\noutput d8", "no closing ]"],
  ['output «[»explode d6 named "a"', "no closing ]"],
  ["«https»://example.com/program/1", "Paste the program"],
  ["function: f «{» result: 1", "no closing }"],
  ["output (1 + 2«]»", "closing )"],
  ["output d6«)»", "closes nothing"],
  ["output d(1«,» 2)", "belong in braces"],
  ["output d{1, 2,«}»", 'A value must follow ","'],
  ["output {1«...»6}", "two dots"],
  ["output 1«.»5", "whole numbers"],
  ["output d6 «==» 6", "one ="],
  ["output d6 «=>» 5", ">="],
  ["output d«%»", "d100"],
  ["output d6 «\\» never ends", "no end"],
  ["«/»/ a comment", "two backslashes"],
  ['output d6 named «"»hit', 'no closing "'],
  ['output d6 «"hit"»', 'Put "named"'],
  ["«result»: 1", "belongs in a function"],
  ["function: f { result: 1 «X»: 2 }", "ends its block"],
  ["function: f { «output» 1 }", "cannot stand in a function"],
  ["function: f N:«x» { }", "n (number)"],
  ["loop N «in» {1} { }", '"over"'],
])("the slip in %j is named", (marked, cause) => {
  expectRefused(marked, "SYNTAX", cause);
});

test.each([
  ["output 1 + «X»", "X has no value"],
  ['output 1 named "a «[X]»"', "X has no value"],
  ["output 4d«F»", "Fudge"],
  ["output «[hihgest 1 of 2d6]»", "nearest is [highest ? of ?]"],
  ["output «[fudge]» function: fudge { }", "defined before"],
  ["function: f A B { } output «[f d6 d8]»", "(d6) (d8)"],
  ["output 2 * «[d6 + 1]»", "round ones"],
  ["if «d6 > 3» { }", "parameter of type n"],
  ["if «{1}» { }", "a sequence"],
  ["loop N over «6» { }", "a sequence"],
  ["output {1..«d6»}", "not dice"],
  ["output {1:«d6»}", "not dice"],
  ["output 1 + «d2@2d6»", "not dice"],
  ["output «2^-1»", "negative power"],
  ['«set "depth" to 3»', "no option"],
  ['«set "explode depth" to 0»', "1 or more"],
  ['«set "position order" to 1»', "lowest first"],
])("%j cannot be worked out, and says why", (marked, cause) => {
  expectRefused(marked, "INVALID", cause);
});

test.each([
  ['output «legacy "4d6h3"»', "legacy"],
  ["output «d6 <= {2, 3}»", "Turn it round"],
  ["output «d{} + {1, 2}»", "empty die and a sequence"],
  ["output «{1, 2} | d{}»", "empty die and a sequence"],
  ["output «d{0, 1} ^ -1»", "negative power"],
])("%j is not supported", (marked, cause) => {
  expectRefused(marked, "UNSUPPORTED", cause);
});

test.each([
  "output «9007199254740993»",
  "output «9007199254740991 + 2» - 5",
  "output «3^34»",
  "output «d2 * 2^52»",
  "output «d{1, 2^52} + d{1, 2^52}»",
  "output «3d{1, 2^52}»",
  "output «[highest 2 of 3d{1, 2^52}]»",
  "output «{1, 1}@2d{1, 2^52}»",
  "output «[explode d{1, 2^52}]»",
  "output «{2^52:3} > d6»",
])("%j is refused, and not rounded", (marked) => {
  expectRefused(marked, "LIMIT", "too many digits");
});

test("too much work points at the statement, and more effort does it", () => {
  expectRefused("output d6 output «100d200»", "LIMIT", "More effort may do it");
  expect(anydice("output 100d200").outputs[0].odds.max).toBe(20_000);
});

test("chances that double in length each turn are refused for good, with the way round", () => {
  const program = "D: d{0, 1:9} loop N over {1..20} { D: D * D } output D";
  expect(refusal(() => anydice(program, { effort: 100 })).message).toMatch(/at any effort.*d\{\}/);
});

test("bad arguments are refused", () => {
  const calls = [() => anydice(3), () => anydice("output 1", 10), () => anydice("output 1", { effort: 0 })];
  expect(calls.map((call) => refusal(call).code)).toEqual(["INVALID", "INVALID", "INVALID"]);
  expect(["output 1", "output 2"].map(anydice)).toHaveLength(2);
});

test("a long program is not a deep one", () => {
  expect(outputsOf(`output ${"1+".repeat(20_000)}1`)).toBe("20001");
  expect(outputsOf(`${"if 0 { } else ".repeat(5000)}{ output 1 }`)).toBe("1");
});

const DEEP = 'set "maximum function depth" to 1000000';
const inside = (before, after, times = 195) => `${before.repeat(times)}[f d2]${after.repeat(times)}`;
const ENDLESS = [
  `${DEEP} function: f { result: 1 + [f] } output [f]`,
  `${DEEP} function: f N:n { result: [f d2] } output [f d2]`,
  `${DEEP} function: f N:n { result: ${inside("{1..", "}")} } output [f d2]`,
  `${DEEP} function: f N:n { ${"if 1 { ".repeat(195)} X: [f d2] ${"}".repeat(195)} } output [f d2]`,
  `${DEEP} function: f N:s { result: [f d2] } output ${inside("(1 & 1 = 1 + 1 * 1 ^ 1 @ 1d", ")", 24)}`,
  `output ${"(".repeat(50_000)}`,
  `output ${"1".padEnd(100_000)}`,
  "loop A over {1..9999} { loop B over {1..9999} { loop C over {1..9999} { } } }",
  "loop N over {1..1000000} { output N }",
  "S: {1} loop N over {1..99} { S: {S, S} }",
  "D: d{0, 1:9} loop N over {1..99} { D: D * D }",
  "output {1..1000000000}",
  "output {1:1000000000}",
  "output d1000000000",
  "output 1000000000d6",
  "output {1, 3}@100000d6",
  'set "explode depth" to 1000000000 output [explode d1]',
  "function: f S:s { result: 1 } output [f 100d100]",
];

test("what is endless, deep or huge is a LIMIT, in a small heap and the small stack of a browser's worker", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { anydice } from "astragal/anydice";
    for (const program of JSON.parse(readFileSync(0))) {
      try { anydice(program); console.log("answered"); } catch (error) { console.log(error.code ?? error.name); }
    }`;
  const flags = ["--max-old-space-size=256", "--stack-size=500", "--input-type=module", "--eval", script];
  const { stdout } = spawnSync(process.execPath, flags, { input: JSON.stringify(ENDLESS), encoding: "utf8" });
  expect(stdout.trim().split("\n")).toEqual(ENDLESS.map(() => "LIMIT"));
});
