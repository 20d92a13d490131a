// Bundles `roll` alone, as a page or a bot would, from the package that is installed in the current folder.
import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "vite";

// Nearly all of it is reading, checking and explaining a text, which `roll` cannot do without.
const MOST_KILOBYTES = 80;

async function bundleOf(name) {
  writeFileSync("entry.js", `import { ${name} } from "astragal"; globalThis.used = ${name};`);
  const options = { write: false, rollupOptions: { input: "entry.js" } };
  const { output } = await build({ configFile: false, logLevel: "error", build: options });
  const chunks = output.filter(({ type }) => type === "chunk");
  const used = chunks.flatMap(({ modules }) =>
    Object.keys(modules).filter((id) => modules[id].renderedLength > 0),
  );
  return {
    kilobytes: gzipSync(chunks.map(({ code }) => code).join("")).length / 1000,
    // The solver is a part of the odds.
    heavy: used.filter((id) => /astragal\/dist\/(?:odds|anydice)\//.test(id)),
  };
}

const { kilobytes, heavy } = await bundleOf("roll");
console.log(`roll alone bundles to ${kilobytes.toFixed(1)} kB, minified and gzipped.`);
assert.deepEqual(heavy, [], "roll must not bring in the odds, the solver or AnyDice.");
assert(kilobytes < MOST_KILOBYTES, `roll must stay under ${MOST_KILOBYTES} kB.`);
assert.notDeepEqual((await bundleOf("odds")).heavy, [], "This check no longer sees the odds where they are.");
