// Serves the built page from a folder of a plain static host, and opens it in Chromium.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const FOLDER = "/some/folder/";
const DESKTOP = { width: 1440, height: 900 };
const BLANK = "/blank";
const BLANK_PAGE = '<link rel="icon" href="data:,">';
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
  if (pathname === BLANK) return response.writeHead(200, { "content-type": "text/html" }).end(BLANK_PAGE);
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
  const origin = `http://127.0.0.1:${server.address().port}`;
  const home = origin + FOLDER;
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  // A new tab costs several times what a test does, so there is one for the mouse and one for touch.
  const kept = new Map();

  /** `faults` gathers errors, dialogs and requests to anywhere else. */
  async function newTab(context) {
    const page = await context.newPage();
    const fault = (text) => page.faults.push(text);
    page.on("pageerror", (error) => fault(error.message));
    page.on("console", (message) => message.type() === "error" && fault(message.text()));
    page.on("dialog", (dialog) => fault(dialog.message()));
    page.on("request", (request) => request.url().startsWith(origin) || fault(request.url()));
    return page;
  }

  const site = {
    /** A pattern for files that the host does not find. */
    missing: undefined,
    /** The files that the latest visitor asked for. */
    fetched: [],
    /** A visitor with empty storage. `before` runs in each page ahead of the page's own scripts. */
    async open(search = "", options = {}) {
      const {
        before,
        hasTouch = false,
        viewport = DESKTOP,
        colorScheme = "light",
        reducedMotion = "reduce",
      } = options;
      let page = before ? undefined : kept.get(hasTouch);
      if (!page) {
        const context = await browser.newContext({
          hasTouch,
          permissions: ["clipboard-read", "clipboard-write"],
        });
        if (before) await context.addInitScript(before);
        page = await newTab(context);
        if (!before) kept.set(hasTouch, page);
      }
      site.fetched = [];
      page.faults = [];
      await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme, reducedMotion })]);
      await page.goto(home + search);
      return page;
    },
    async openTab(beside, search) {
      const page = Object.assign(await newTab(beside.context()), { faults: beside.faults });
      await page.goto(home + search);
      return page;
    },
    /** Ends a visit, and leaves nothing of it for the next. */
    async leave(page) {
      if (![...kept.values()].includes(page)) return page.context().close();
      for (const other of page.context().pages()) if (other !== page) await other.close();
      await page.goto(origin + BLANK);
      await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
  return site;
}
