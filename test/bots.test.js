import { describe, expect, test } from "vitest";
import {
  explain,
  formatRoll,
  odds,
  parse,
  roll,
  rollAllAsync,
  rollAsync,
  seededRandom,
  simulate,
} from "../src/index.js";
import { refusal } from "./support/refusal.js";

describe("dice in variables", () => {
  const variables = {
    weapon: "1d8+@str",
    str: 3,
    text: "-2",
    sneak: parse("2d6r1", { dialect: "foundry" }),
    pool: "3d6",
    rule: "let a = 1d4; a*a",
  };

  test.each([
    ["@weapon*2", "(1d8+3)*2"],
    ["@weapon-@weapon", "1d8-1d8"],
    ["@sneak+@text", "2d6ro1-2"],
    ["(@weapon)d2", "(1d8+3)d2"],
    ["let p = @pool; p kh1-p kl1", "let p = 3d6; p kh1-p kl1"],
    ["let a = 1; @rule+@rule+a", "1d4**2+1d4**2+1"],
  ])("%s is rolled anew at each use, as %s", (formula, same) => {
    const seen = (text) => [
      odds(text, { variables }).toJSON().variance,
      roll(text, { variables, random: seededRandom(1) }).total,
    ];
    expect(seen(formula)).toEqual(seen(same));
  });

  test("show their own working, and their labels", () => {
    const result = roll("@w+1", { variables: { w: "1d8[cold]" }, faces: [5] });
    expect([String(result), result.subtotals]).toEqual([
      "@w+1: (1d8[cold]: [5] cold = 5) + 1 = 6",
      [{ label: "cold", total: 5 }, { total: 1 }],
    ]);
  });

  const doubling = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`v${n}`, `@v${n + 1}+@v${n + 1}`]),
  );
  const chain = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`v${n}`, `@v${n + 1}`]));
  test.each([
    ["a cycle", { v0: "1+@b", b: "@v0" }, "INVALID"],
    ["text that does not read", { v0: "2d" }, "INVALID"],
    ["several results", { v0: "1d6; 1d8" }, "INVALID"],
    ["a word", { v0: '"hit"' }, "INVALID"],
    ["a fault when it is rolled", { v0: "100+1d6/(1d1-1)" }, "INVALID"],
    ["variables that double", doubling, "LIMIT"],
    ["a long chain", chain, "LIMIT"],
    ["too many dice", { v0: "100001d6" }, "LIMIT"],
  ])("%s is refused at its use", (_, given, code) => {
    for (const call of [roll, odds]) {
      const error = refusal(() => call("1+@v0", { variables: given }));
      expect([error.code, error.span.end]).toEqual([code, 5]);
    }
  });

  test("give their words the places where they are used", () => {
    const variables = { v: '1d{"b", "c"}', w: '1d{"d", "e"}' };
    const { outcomes } = odds('if 1d2 == 1 then "a" else if 1d2 == 1 then @v else @w', { variables });
    expect(outcomes.map(({ word }) => word).join("")).toBe("abcde");
  });

  test("have their types checked once they are given", () => {
    expect(refusal(() => roll("let p = @v; p kh1", { variables: { v: 3 } })).code).toBe("INVALID");
    expect(refusal(() => roll("let p = @v; p>=8", { variables: { v: "5d10" } })).code).toBe("AMBIGUOUS");
    expect(roll("if 1 then 2 else @missing").total).toBe(2);
  });
});

describe("real dice", () => {
  test("are given by their printed values", () => {
    expect(roll("2dF+1d{5,70}", { faces: [-1, -1, 70] }).total).toBe(68);
  });

  test.each([[[1]], [[1, 2, 3]], [[1, 7]], [[1, "2"]], ["12"]])("%j for 2d6 is INVALID", (faces) => {
    expect(refusal(() => roll("2d6", { faces })).code).toBe("INVALID");
  });
});

describe("rollAsync", () => {
  function table(...answers) {
    const asked = [];
    return { asked, ask: async (request) => answers[asked.push(request) - 1] };
  }

  test("asks for a term's dice together, and then for each extra die", async () => {
    const { asked, ask } = table([6, 2, 1], [4], [5], [0, -1]);
    const result = await rollAsync("3d6ro1![fire]+2dF", { ask });
    expect(result.toJSON()).toEqual(roll("3d6ro1![fire]+2dF", { faces: [6, 2, 1, 4, 5, 0, -1] }).toJSON());
    expect(asked).toEqual([
      { count: 3, sides: 6, label: "fire", reason: "roll" },
      { count: 1, sides: 6, label: "fire", reason: "explosion" },
      { count: 1, sides: 6, label: "fire", reason: "reroll" },
      { count: 2, sides: 3, faces: [-1, 0, 1], reason: "roll" },
    ]);
  });

  test("asks only for the branch that is taken, and sees one value of a variable", async () => {
    const variables = { n: 1 };
    const ask = ({ count }) => Array(count).fill(variables.n++);
    const rolls = await rollAllAsync("let a = (@n)d20; a; if a == 20 then 2d8 else 1d4", { ask, variables });
    expect(rolls.map(({ total }) => total)).toEqual([1, 2]);
  });

  test.each([[[1]], [[1, 7]], [[1, 2, 3]], [undefined], [["1", "2"]]])(
    "takes the answer %j as INVALID",
    async (answer) => {
      await expect(rollAsync("2d6", table(answer))).rejects.toMatchObject({ code: "INVALID" });
    },
  );

  test("rejects with the signal's reason, even if ask never settles", async () => {
    const stop = new AbortController();
    const rolling = rollAsync("1d6", { ask: () => new Promise(() => {}), signal: stop.signal });
    stop.abort("gone home");
    await expect(rolling).rejects.toBe("gone home");
    await expect(rollAsync("5", { ask: () => [], signal: stop.signal })).rejects.toBe("gone home");
  });

  test("passes on what ask throws, and refuses dice that never stop", async () => {
    await expect(rollAsync("1d6", { ask: () => Promise.reject(new RangeError("lost")) })).rejects.toThrow(
      RangeError,
    );
    await expect(rollAsync("1d6!", { ask: () => [6] })).rejects.toMatchObject({ code: "LIMIT" });
    await expect(rollAsync("1d6")).rejects.toMatchObject({ code: "INVALID" });
  });
});

describe("options", () => {
  test.each([
    ["dialect", () => odds("2d6ro<2", "roll20")],
    ["dialect", () => explain("2d6ro<2", "roll20")],
    ["random", () => simulate("1d6", seededRandom(1))],
    ["random", () => roll("1d6", Math.random)],
    ["faces", () => roll("2d6", [1, 2])],
    ["trials", () => simulate("1d6", 1000)],
    ["style", () => formatRoll(roll("1"), "markdown")],
    ["maxLength", () => formatRoll(roll("1"), 60)],
    ["effort", () => odds("1d6", { effort: 101 })],
    ["onProgress", () => simulate("1d6", { onProgress: true })],
  ])("a bare or bad %s is INVALID, by name", (option, call) => {
    expect(refusal(call)).toMatchObject({ code: "INVALID", message: expect.stringContaining(option) });
  });

  test("every function can still be handed to map", () => {
    const texts = ["1d1", "2d1"];
    expect(texts.map(roll).map(formatRoll)).toEqual(["1d1: [1] = 1", "2d1: [1, 1] = 2"]);
    expect([texts.map(odds)[1].max, texts.map(simulate)[1].trials, String(texts.map(parse)[1])]).toEqual([
      2,
      10_000,
      "2d1",
    ]);
  });

  test("a simulation takes maxDice, and reports its progress to the end", () => {
    expect(refusal(() => simulate("3d6", { maxDice: 2 })).code).toBe("LIMIT");
    const reports = [];
    simulate("1d6", { trials: 1001, onProgress: (...report) => reports.push(report) });
    expect([reports.length, reports[0], reports.at(-1)]).toEqual([91, [11, 1001], [1001, 1001]]);
  });
});
