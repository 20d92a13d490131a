import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { table } from "./table.js";

function kilobytes(contents) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    external: ["crypto"],
  });
  return gzipSync(outputFiles[0].contents).length / 1000;
}

const ours = kilobytes('export { roll } from "../dist/index.js";');
const peer = kilobytes('export { DiceRoll } from "@dice-roller/rpg-dice-roller";');
table(
  "A browser bundle, minified and gzipped",
  ["Imports", "kB"],
  [
    ["Astragal's `roll`", ours.toFixed(1)],
    ["rpg-dice-roller's `DiceRoll`", peer.toFixed(1)],
  ],
);
