// Serves the built page from a folder of a plain static host, and opens it in Chromium.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function chromiumPath() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return path;
}

async function serve(request, response, { missing, fetched }) {
  const { pathname } = new URL(request.url, "http://localhost");
  const name = pathname.slice(FOLDER.length) || "index.html";
  fetched.push(name);
  const file =
    pathname.startsWith(FOLDER) &&
    !missing?.test(name) &&
    (await readFile(join(import.meta.dirname, "../dist", name)).catch(() => undefined));
  response
    .writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" })
    .end(file || "");
}

export async function start() {
  const server = createServer((request, response) => serve(request, response, site));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const site = {
    /** A pattern for files that the host does not find. */
    missing: undefined,
    /** The files that the latest visitor asked for. */
    fetched: [],
    /** A visitor with empty storage. `before` runs in each page ahead of the page's own scripts. */
    async open(search = "", { before, ...options } = {}) {
      site.fetched = [];
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
      if (before) await context.addInitScript(before);
      return site.openTab(context, search, []);
    },
    /** `faults` gathers errors, dialogs and requests to anywhere else. */
    async openTab(context, search, faults) {
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("dialog", (dialog) => faults.push(dialog.message()));
      page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
      await page.goto(home + search);
      return Object.assign(page, { faults });
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
  return site;
}
