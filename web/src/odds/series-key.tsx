import type { JSX } from "preact";
import { letterOf } from "../../../src/internal.js";

/** Each formula has a letter, a fill and a dash as well as a colour. */
export const SERIES_STYLES = ["", "7 4", "2 3", "10 3 2 3", "1 5", "14 5"];

export function colourOf(index: number): string {
  return `var(--series-${index % SERIES_STYLES.length})`;
}

/** When the colours come round again, each gets another dash. */
export function dashOf(index: number): string {
  return SERIES_STYLES[(index + Math.floor(index / SERIES_STYLES.length)) % SERIES_STYLES.length] as string;
}

export function fillOf(index: number): string {
  return `url(#fill-${index % SERIES_STYLES.length})`;
}

const STROKES = [
  "M0 0h6v6H0z",
  "M-1 7l8-8M-1 1l2-2M5 7l2-2",
  "M0 3h6",
  "M-1-1l8 8M5-1l2 2M-1 5l2 2",
  "M3 2v2",
  "M0 3h6M3 0v6",
];

/** The fills, for the chart and the keys to refer to. */
export function SeriesFills(): JSX.Element {
  return (
    <svg class="unseen" aria-hidden="true">
      {STROKES.map((stroke, index) => (
        <pattern key={stroke} id={`fill-${index}`} width="6" height="6" patternUnits="userSpaceOnUse">
          <rect width="6" height="6" fill={colourOf(index)} opacity={index === 0 ? 1 : 0.22} />
          <path d={stroke} stroke={colourOf(index)} stroke-width="2" fill="none" />
        </pattern>
      ))}
    </svg>
  );
}

export function SeriesKey({ index }: { readonly index: number }): JSX.Element {
  return (
    <span class="key">
      <svg viewBox="0 0 24 20" aria-hidden="true">
        <rect x="1" y="1" width="22" height="12" rx="2" fill={fillOf(index)} stroke={colourOf(index)} />
        <path d="M0 18h24" stroke={colourOf(index)} stroke-width="2" stroke-dasharray={dashOf(index)} />
      </svg>
      {letterOf(index)}
    </span>
  );
}

export function Legend({
  lines,
}: {
  readonly lines: readonly { name: string; style: number }[];
}): JSX.Element {
  return (
    <ul class="legend">
      {lines.map(({ name, style }) => (
        <li key={style}>
          <svg viewBox="0 0 32 6" aria-hidden="true">
            <path d="M0 3h32" stroke={colourOf(style)} stroke-width="3" stroke-dasharray={dashOf(style)} />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
