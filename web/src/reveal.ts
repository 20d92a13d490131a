import { ignoreDoubleClick } from "./double-click.js";

/** Scrolls what a tap did into view, once it is drawn, and no further than it must. */
export function reveal(selector: string): void {
  setTimeout(() => {
    const before = scrollY;
    document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
    if (scrollY !== before) ignoreDoubleClick();
  });
}
