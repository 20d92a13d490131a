import fc from "fast-check";
import { expect, test } from "vitest";
import { anydice } from "../src/anydice/index.js";
import { DiceError } from "../src/index.js";
import { outputsOf } from "./support/anydice.js";

const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((all) => all.join(" "));
const listOf = (part, between, maxLength) => fc.array(part, { maxLength }).map((all) => all.join(between));
const variable = fc.constantFrom("A", "B", "X");
const type = fc.constantFrom("", ":n", ":s", ":d");

const { program } = fc.letrec((tie) => {
  const value = tie("value");
  const block = (statement) => joined("{", listOf(statement, "\n", 2), "}");
  const statements = (self, own) =>
    fc.oneof(
      { maxDepth: 2 },
      own,
      joined(variable, ":", value),
      joined("if", value, block(self), "else", block(self)),
      joined("loop", variable, "over {", value, "}", block(self)),
    );
  return {
    value: fc.oneof(
      { maxDepth: 3, depthIdentifier: "value" },
      fc.oneof(variable, fc.constantFrom("0", "1", "2", "3", "d3", "2d2", "d{}", "{}", "{1..3}")),
      joined("(", value, fc.constantFrom(..."d @ ^ * / + - = != < <= > >= & |".split(" ")), value, ")"),
      joined("(", fc.constantFrom(..."d+-!#"), value, ")"),
      joined("{", value, fc.constantFrom(",", "..", ":"), value, "}"),
      joined("[", fc.constantFrom("absolute", "explode", "sort", "reverse", "maximum of"), value, "]"),
      joined("[", fc.constantFrom("highest", "lowest", "middle", "f"), value, "of", value, "]"),
      joined("[", fc.constantFrom("highest of", "lowest of", "highest 2 of"), value, "and", value, "]"),
      joined("[ count", value, "in", value, "]"),
    ),
    inside: statements(tie("inside"), joined("if 1 { result:", value, "}")),
    outside: statements(tie("outside"), joined("output", value, fc.constantFrom("", 'named "[X]"'))),
    program: joined(
      'set "maximum function depth" to 3 A: 2 B: {2, 1} X: d2',
      joined("function: f A", type, "of B", type, block(tie("inside"))),
      listOf(tie("outside"), "\n", 3),
    ),
  };
});

/** The chances of each output add up to 1, or the refusal points into the text. */
function expectAnsweredOrRefused(text) {
  let found;
  try {
    found = anydice(text, { effort: 0.01 });
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    expect(error.span.start).toBeLessThan(error.span.end);
    expect(error.span.end).toBeLessThanOrEqual(text.length);
    return error.code;
  }
  for (const { outcomes, denominator } of found.outputs.flatMap(({ odds }) => odds ?? [])) {
    expect(outcomes.reduce((sum, { weight }) => sum + weight, 0n)).toBe(denominator);
    expect(outcomes.every(({ value }) => Number.isSafeInteger(value) && !Object.is(value, -0))).toBe(true);
  }
  return "answered";
}

test("a program that follows the grammar reads, and is answered or refused", () => {
  fc.assert(fc.property(program, (text) => expectAnsweredOrRefused(text) !== "SYNTAX"));
});

test("a program with a piece cut out or typed in is answered or refused", () => {
  const typed = fc.oneof(
    fc.constantFrom(
      ...'\\ " “ ( ) [ ] { } : , .. d D output result function legacy else constructor'.split(" "),
    ),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), typed), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(program, edits, (text, all) => {
      for (const [at, length, piece] of all) {
        const start = at % text.length;
        expectAnsweredOrRefused(text.slice(0, start) + piece + text.slice(start + length));
        expectAnsweredOrRefused(text.slice(0, start));
      }
    }),
  );
});

test("the pool methods agree with a function that looks at each hand", () => {
  const numbers = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 1, maxLength: 4 });
  const order = fc.constantFrom("highest", "lowest");
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5 }),
      numbers(-3, 9),
      numbers(0, 6),
      order,
      (count, faces, picks, first) => {
        const start = `set "position order" to "${first} first" P: ${count}d{${faces}} S: {${picks}} K: 1@S`;
        const best = first === "highest" ? "H" : "[reverse H]";
        const pairs = {
          "S@P": "S@H",
          "[count S in P]": "[count S in H]",
          "[P contains K]": "(H = K) > 0",
          "[highest K of P]": `{1..K}@${best}`,
          "[lowest K of P]": `{1..K}@[reverse ${best}]`,
          "[middle K of P]": `{1 + (#H - K) / 2 .. (#H - K) / 2 + K}@${best}`,
        };
        for (const [quick, slow] of Object.entries(pairs))
          expect(outputsOf(`${start} output ${quick}`)).toBe(
            outputsOf(`${start} function: f H:s { result: ${slow} } output [f P]`),
          );
      },
    ),
  );
});

test("reusing results changes no answer", () => {
  const number = fc.constantFrom("N", "X", "Y", "1", "(N - 1)", "(X + 1)");
  const call = joined("[", fc.constantFrom("f", "g"), number, fc.constantFrom("", "- d2", "* d{0, 1}"), "]");
  const statement = fc.oneof(
    joined(fc.constantFrom("X:", "Y:"), number),
    joined("if", number, ">", number, "{ X:", number, "}"),
    joined("if", number, ">", number, "{ result:", call, "+", number, "}"),
  );
  const body = joined(listOf(statement, " ", 3), "result:", fc.oneof(number, joined(call, "+", call)));
  fc.assert(
    fc.property(body, body, (f, g) => {
      // Each function reads and lengthens the path of cases that led to it, so no two calls look alike.
      const text = (unique) => `set "maximum function depth" to 3 PATH: {}
        function: f N:n { ${unique("1")} ${f} } function: g N:n { ${unique("2")} ${g} }
        loop X over {0, 2} { loop Y over {1, 0} { PATH: {X, Y} output [f d2] output [g 1] } }`;
      expect(outputsOf(text(() => ""))).toBe(outputsOf(text((name) => `PATH: {PATH, ${name}, N, X, Y}`)));
    }),
  );
});
