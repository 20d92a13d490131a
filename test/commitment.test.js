import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { commitment, jointSeed, newSecret } from "../src/index.js";
import { astragal } from "./support/command.js";
import { refusal } from "./support/refusal.js";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test("each new secret is another 64 hex digits", () => {
  expect(newSecret()).toMatch(/^[\da-f]{64}$/);
  expect(newSecret()).not.toBe(newSecret());
});

test.each(["abc", "", " A\n", '骰子🎲"\\'])("the hashes of %j are Node's own SHA-256", (secret) => {
  expect(commitment(secret)).toBe(sha256(`astragal commitment\n${secret}`));
  expect(jointSeed([secret, "b"])).toBe(sha256(`astragal seed\n${JSON.stringify([secret, "b"])}`));
});

test.each([[undefined], [7], [["a"]], ["a\ud800"]])("%j is no secret", (secret) => {
  expect(refusal(() => commitment(secret)).code).toBe("INVALID");
  expect(refusal(() => jointSeed(["a", secret])).code).toBe("INVALID");
});

test.each([[undefined], ["ab"], [[]], [Array(2)]])("%j is no list of secrets", (secrets) => {
  expect(refusal(() => jointSeed(secrets)).code).toBe("INVALID");
});

describe("the commands", () => {
  const published = commitment("abc");
  const verified = (...secrets) => ({
    stdout: `${jointSeed(secrets)}\n`,
    stderr: secrets.length > 1 ? expect.stringContaining("only the first secret was checked") : "",
    status: 0,
  });
  const pairs = (...secrets) => secrets.flatMap((secret) => ["--pair", commitment(secret), secret]);

  test("--pair prints the seed when every secret matches, whatever they look like", () => {
    const secrets = ["abc", "--pair", "--", "--help", "", " two words "];
    expect(astragal(["verify", ...pairs(...secrets)])).toEqual({ ...verified(...secrets), stderr: "" });
  });

  test("--pair prints no seed if a later player changes a secret", () => {
    expect(astragal(["verify", ...pairs("abc"), "--pair", commitment("z"), "y", ...pairs("x")])).toEqual({
      stdout: "",
      stderr: "Pair 2: The secret does not match the commitment.\n",
      status: 1,
    });
  });

  test.each([[["z"]], [["--pair"]], [["--pair", published]], [["--help"]]])(
    "%j after a pair is bad usage, and never an unchecked secret",
    (rest) => {
      expect(astragal(["verify", ...pairs("abc"), ...rest])).toMatchObject({ stdout: "", status: 2 });
    },
  );

  test("what secret prints, verify accepts", () => {
    const [, secret, hash] = /^Secret: +(\w{64})\nCommitment: (\w{64})\n$/.exec(astragal(["secret"]).stdout);
    expect(astragal(["verify", hash, secret])).toEqual(verified(secret));
  });

  test("a commitment may be pasted in capitals and with stray spaces", () => {
    const pasted = ` ${published.slice(0, 30).toUpperCase()}\r\n${published.slice(30)}\u200b\u00a0`;
    expect(astragal(["verify", pasted, "abc", "z"])).toEqual(verified("abc", "z"));
  });

  test.each(["-V", "--help", "-1d4", "--seed", " two words ", ""])(
    "%j is a secret like any other",
    (secret) => {
      expect(astragal(["verify", commitment(secret), secret, secret])).toEqual(verified(secret, secret));
    },
  );

  test("only the first -- is not a secret", () => {
    expect(astragal(["verify", published, "--", "abc", "--"])).toEqual(verified("abc", "--"));
  });

  test.each([
    [[published, "abd"], "does not match the commitment.\n"],
    [[published, "--help"], "does not match"],
    [[published, "abc "], "stray spaces"],
    [[published.slice(1), "abc"], "64 hex digits"],
    [["abc", published], "comes first"],
  ])("%j exits 1 with the cause, and prints no seed", (args, cause) => {
    expect(astragal(["verify", ...args])).toEqual({
      stdout: "",
      stderr: expect.stringContaining(cause),
      status: 1,
    });
  });
});
