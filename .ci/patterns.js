// Checks every regular expression in the library, the command and the page for backtracking, with recheck.
// Run it after a build.
import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { check } from "recheck";
import { parseAst } from "vite";

/** Each pattern as it is written, with where it is. */
const patterns = new Map();
/** The lines that call RegExp, until they are seen to run. */
const unseen = new Set();

function filesIn(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => ending.test(name));
  return names.map((name) => `${folder}/${name}`);
}

function add({ source, flags }, where) {
  patterns.set(`/${source}/${flags}`, { source, flags, where });
}

function collectWritten(file) {
  const code = readFileSync(file, "utf8");
  const where = ({ start }) => `${file}:${code.slice(0, start).split("\n").length}`;
  const visit = (node) => {
    if (node.regex) add({ source: node.regex.pattern, flags: node.regex.flags }, where(node));
    if (node.callee?.name === "RegExp") unseen.add(where(node));
    for (const child of Object.values(node)) if (child && typeof child === "object") visit(child);
  };
  visit(parseAst(code, { lang: file.split(".").at(-1) }));
}

/** Patterns that are put together are caught as they are made. */
async function collectBuilt(files) {
  const Plain = RegExp;
  globalThis.RegExp = new Proxy(Plain, {
    construct(_, given) {
      const made = new Plain(...given);
      const [, url, line] = /(file:.*):(\d+):\d+/.exec(new Error().stack.split("\n")[2]) ?? [];
      const where = url && `${relative(".", fileURLToPath(url))}:${line}`;
      unseen.delete(where);
      if (where?.startsWith("dist/")) add(made, where);
      return made;
    },
  });
  const load = (file) => import(pathToFileURL(resolve(file)).href);
  for (const file of files) if (file !== "dist/cli/main.js") await load(file);
  // These make theirs on first use.
  const { parse } = await load("dist/index.js");
  const { DIALECT_NAMES } = await load("dist/notation/read.js");
  for (const dialect of DIALECT_NAMES) for (const text of ["(4d6kh3)", "(4d6 kh3)"]) parse(text, { dialect });
  globalThis.RegExp = Plain;
}

const built = filesIn("dist", /\.js$/);
for (const file of [...built, ...filesIn("web/src", /\.tsx?$/)]) collectWritten(file);
await collectBuilt(built);
console.log(unseen, patterns.size);
for (const [written, { source, flags, where }] of patterns) {
  const t = Date.now();
  const found = await check(source, flags, { timeout: 20000 });
  const ms = Date.now() - t;
  if (found.status !== "safe" || ms > 500)
    console.log(
      where,
      ms,
      found.status,
      found.checker,
      found.complexity?.summary,
      JSON.stringify(found.error ?? found.attack?.pattern ?? ""),
      written.slice(0, 130),
    );
}
