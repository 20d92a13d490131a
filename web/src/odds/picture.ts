// Charts as pictures that stand alone.
const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 20;
const KEY_WIDTH = 40;
const SHARPNESS = 2;
// The longest side of a canvas that every browser will draw.
const LONGEST_SIDE = 16_000;

/** The charts in an element as they are drawn, each under its title and legend. */
export function pictureOf(figures: Element): Blob {
  const picture = document.createElementNS(SVG, "svg");
  const { color, fontFamily } = getComputedStyle(figures);
  let [y, width] = [MARGIN, 0];

  function put(shape: Element, attributes: Record<string, number | string>): void {
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    picture.append(shape);
  }

  function write(words: Element, x: number): void {
    const text = Object.assign(document.createElementNS(SVG, "text"), { textContent: words.textContent });
    put(text, { x, y: y + 14, fill: color, "font-weight": words.matches("h3") ? "bold" : "normal" });
    width = Math.max(width, x + 8 * (words.textContent?.length ?? 0));
    y += LINE;
  }

  const paper = document.createElementNS(SVG, "rect");
  put(paper, { width: "100%", height: "100%", fill: "var(--card)" });
  for (const part of figures.querySelectorAll("h3, .caption, .premise, .legend li, .chart svg")) {
    const key = part.querySelector(":scope > svg")?.cloneNode(true) as Element | undefined;
    if (part instanceof SVGSVGElement) {
      put(part.cloneNode(true) as Element, { x: MARGIN, y, color });
      width = Math.max(width, MARGIN + part.width.baseVal.value);
      y += part.height.baseVal.value + MARGIN;
    } else {
      if (key) put(key, { x: MARGIN, y: y + 6, width: KEY_WIDTH - 8, height: 6 });
      write(part, MARGIN + (key ? KEY_WIDTH : 0));
    }
  }
  const attributes = { width: width + MARGIN, height: y, "font-family": fontFamily, "font-size": 13 };
  for (const [name, value] of Object.entries(attributes)) picture.setAttribute(name, String(value));
  // The page's colours go by name, which means nothing outside it.
  for (const shape of picture.querySelectorAll("[fill^='var('], [stroke^='var(']")) {
    for (const paint of ["fill", "stroke"]) {
      const [, name] = /^var\((.+)\)$/.exec(shape.getAttribute(paint) ?? "") ?? [];
      if (name) shape.setAttribute(paint, getComputedStyle(figures).getPropertyValue(name));
    }
  }
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

export async function pngOf(svg: Blob): Promise<Blob | undefined> {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(await svg.text())}`,
  });
  await image.decode();
  const scale = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
