// Odd input, arguments and surroundings.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { roll, seededRandom } from "../src/index.js";
import { astragal, BIN } from "./support/command.js";

const SMALL_HEAP = "--max-old-space-size=32";

async function fed(args, chunks) {
  const child = spawn(process.execPath, [SMALL_HEAP, BIN, ...args]);
  Readable.from(chunks).pipe(child.stdin);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, status };
}

describe("a line larger than the heap", () => {
  const long = Array(100).fill(Buffer.alloc(1e6, " "));

  test("is refused by roll, and the rest run", async () => {
    expect(await fed(["roll"], ["1d1\n2d1", ...long, "+1\n3d1"])).toEqual({
      stdout: "1d1: [1] = 1\n3d1: [1, 1, 1] = 3\n",
      stderr: "Line 2:\nA line can have at most 1,000,000 characters.\n",
      status: 2,
    });
  });

  test.each([
    ["paradise", "y", /at most 1,000,000 characters\.\nRoll the dice\? \(y\/n\): y\n\nRoll 1/],
    ["duel", "abc-1234\nJo", /at most 1,000,000 characters\.\nEnter computer name: abc-1234\n.*Computer=/s],
  ])("gets %s's question again", async (program, answers, said) => {
    expect(await fed([program], ["n", ...long, `\n${answers}`])).toEqual({
      stdout: expect.stringMatching(said),
      stderr: "",
      status: 0,
    });
  });
});

test("a line ending or a character may be split between two reads", () => {
  // Each pair of lines has an odd length in bytes, so the reads end at every place in it.
  const { stdout, stderr } = astragal(["roll"], `${"#\r\n\u3000\r\n \r\n".repeat(70_000)}1d1\r?`);
  expect([stdout, stderr.split("\n")[0]]).toEqual(["1d1: [1] = 1\n", "Line 210002:"]);
});

test.each(["roll", "paradise", "duel"])(
  "%s stops reading while its complaints go unread",
  async (program) => {
    const child = spawn(process.execPath, [BIN, program]);
    const unread = program === "roll" ? child.stderr : child.stdout;
    const lines = 20_000;
    let taken = false;
    child.stdin.end(`${"?".repeat(99)}\n`.repeat(lines), () => {
      taken = true;
    });
    await once(unread, "readable");
    await setTimeout(1500);
    const takenEarly = taken;
    const complaints = (await text(unread)).match(/^(Line \d|Please answer|A computer name)/gm);
    expect([takenEarly, complaints.length]).toEqual([false, lines]);
  },
);

test("good lines still run when the reader of complaints has gone", async () => {
  const child = spawn(process.execPath, [BIN, "roll"]);
  child.stderr.destroy();
  child.stdin.end(`${"?\n".repeat(2000)}1d1`);
  expect(await Promise.all([text(child.stdout), once(child, "close")])).toEqual([
    "1d1: [1] = 1\n",
    [2, null],
  ]);
});

describe.each(["roll", "paradise", "duel"])("%s exits 2 with the cause", (program) => {
  test.each([
    ["a directory", tmpdir(), "r", /^Could not read the input: it is a directory\.\n$/],
    ["not open for reading", devNull, "w", /^Could not read the input: EBADF.*\n$/],
  ])("if its input is %s", (_, path, mode, cause) => {
    const input = openSync(path, mode);
    const { stderr, status } = spawnSync(process.execPath, [BIN, program], {
      stdio: [input],
      encoding: "utf8",
    });
    closeSync(input);
    expect([stderr, status]).toEqual([expect.stringMatching(cause), 2]);
  });
});

test.each(["30.5", "-40", "1", "1e21", "Infinity", "wide"])("COLUMNS=%s is as good as none", (COLUMNS) => {
  expect(astragal(["odds", "2d6"], "", { env: { COLUMNS } })).toEqual(astragal(["odds", "2d6"]));
});

describe("an option's value is only a value", () => {
  test.each(["-V", "--version", "-h", "--", "--seed", "odds", "secret", "", "a=b"])("the seed %j", (seed) => {
    const expected = `${roll("-9d100", { random: seededRandom(seed) })}\n`;
    expect(astragal(["roll", "-9d100", "--seed", seed]).stdout).toBe(expected);
    expect(astragal(["--seed", seed, "-9d100"]).stdout).toBe(expected);
  });

  test("a name", () => expect(astragal(["driver", "--name", "-V"]).stdout).toMatch(/^Die Driver -V\n/));

  test.each([
    ["roll", "--times"],
    ["roll", "--var"],
    ["explain", "--dialect"],
    ["odds", "--vs"],
  ])("%s %s -V is refused", (command, option) => {
    expect(astragal([command, "1d6", option, "-V"])).toEqual({
      stdout: "",
      stderr: expect.stringContaining("-V"),
      status: 2,
    });
  });
});
