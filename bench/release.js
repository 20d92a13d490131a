// The first release, built from git history, to measure against in the same run.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const COMMIT = "2bb8cef";
const ROOT = join(import.meta.dirname, "..");

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "astragal-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

function build() {
  const folder = scratch();
  const input = execFileSync("git", ["archive", COMMIT, "src", "package.json", "tsconfig.json"], {
    cwd: ROOT,
  });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  execFileSync("npx", ["tsc"], { cwd: folder });
  return folder;
}

/** Folders that hold a `dist`. */
export const BUILDS = { today: ROOT, release: build() };

/** A copy is loaded and optimised apart from its original. */
export function copyOf(build) {
  const folder = scratch();
  for (const name of ["dist", "package.json"])
    cpSync(join(build, name), join(folder, name), { recursive: true });
  return folder;
}

export function entryOf(build) {
  return join(build, "dist/index.js");
}
