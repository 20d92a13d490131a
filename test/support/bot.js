// The bot of docs/bots.md, as a process of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const DRIVER = `
const player = { sheet: { weapon: "1d8", str: 3 } };
const replies = [];
for (const message of JSON.parse((await import("node:fs")).readFileSync(0, "utf8"))) {
  const before = process.cpuUsage();
  const answer = await reply(message, player);
  replies.push({ ...answer, seconds: process.cpuUsage(before).user / 1e6 });
}
console.log(JSON.stringify(replies));
`;

/** Its reply to each message, under a heap of 256 MB. */
export function botReplies(messages) {
  const [, section] = readFileSync("docs/bots.md", "utf8").split("## A whole bot");
  const codeAfter = (fence) => section.split(`\`\`\`${fence}\n`)[1].split("\n```")[0];
  const folder = mkdtempSync(join(tmpdir(), "astragal-bot-"));
  try {
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(resolve("."), join(folder, "node_modules/astragal"));
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    writeFileSync(join(folder, "bot.js"), codeAfter("js").split("\nconst ann")[0] + DRIVER);
    writeFileSync(join(folder, "odds-worker.js"), codeAfter("javascript"));
    const options = { cwd: folder, input: JSON.stringify(messages), encoding: "utf8", maxBuffer: 1e8 };
    return JSON.parse(execFileSync(process.execPath, ["--max-old-space-size=256", "bot.js"], options));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
