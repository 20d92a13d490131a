import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Action } from "../action.js";
import { download } from "../download.js";
import { pictureOf, pngOf } from "./picture.js";
import type { Odds } from "./use-odds.js";

interface Props {
  readonly odds: Odds;
  readonly asTable: boolean;
  /** Whether the picture must be a copy of the charts, which are lines or a heat map that the library does not draw. */
  readonly copied: boolean;
}

const FORMATS = { csv: "Download CSV", png: "Save a PNG picture", svg: "Save an SVG picture" } as const;

type Format = keyof typeof FORMATS;

export function Saving({ odds, asTable, copied }: Props): JSX.Element {
  const [writing, setWriting] = useState<Format>();
  const ready = Boolean(odds.answer?.panels.length) && !odds.pending && !writing;

  async function fileOf(format: Format): Promise<Blob | undefined> {
    if (format === "csv") return odds.fileOf(format);
    const svg = copied ? pictureOf(document.querySelector(".figures") as Element) : await odds.fileOf("svg");
    return svg && format === "png" ? pngOf(svg) : svg;
  }

  async function save(format: Format): Promise<void> {
    setWriting(format);
    const file = await fileOf(format).finally(() => setWriting(undefined));
    if (file) download(file, `odds.${format}`);
  }

  return (
    <div class="row saving">
      <p class="hint">{writing ? "Writing…" : "Save as"}</p>
      {(Object.keys(FORMATS) as Format[]).map((format) => (
        <Action
          key={format}
          class="quiet"
          label={FORMATS[format]}
          can={ready && (format === "csv" || !(asTable && copied))}
          onClick={() => save(format)}
        >
          {format.toUpperCase()}
        </Action>
      ))}
    </div>
  );
}
