// Reads the project's own code, for the checks beside this file.
import { readdirSync } from "node:fs";
import { parseAst } from "vite";

export function filesIn(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => ending.test(name));
  return names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
}

/** Every node of a file's syntax tree. */
export function nodesOf(name, code) {
  const nodes = [];
  const visit = (node) => {
    if (typeof node.type === "string") nodes.push(node);
    for (const child of Object.values(node)) if (child && typeof child === "object") visit(child);
  };
  visit(parseAst(code, { lang: name.split(".").at(-1) }));
  return nodes;
}
