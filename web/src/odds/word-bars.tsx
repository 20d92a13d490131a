import type { JSX } from "preact";
import { letterOf } from "../../../src/internal.js";
import type { Column, Figures } from "./figures.js";
import type { Marker } from "./plot.js";
import { colourOf, fillOf } from "./series-key.js";

// As many bars as fit without scrolling.
const MOST_IN_VIEW = 12;

interface Props {
  readonly figures: Figures;
  readonly label: string;
  readonly rolled: Marker | undefined;
}

/** Bars that lie flat, so that a long word has room beside its own. */
export function WordBars({ figures: { bars, columns }, label, rolled }: Props): JSX.Element {
  const longest = Math.max(...bars.flatMap(({ chances }) => chances.map(({ exactly }) => exactly.share)));
  const scrolls = bars.length * columns.length > MOST_IN_VIEW;
  return (
    <ul
      class={scrolls ? "word-bars long" : "word-bars"}
      aria-label={label}
      tabIndex={scrolls ? 0 : undefined}
    >
      {bars.map(({ labels, low, word, chances }) => (
        <li key={low}>
          <span class="word">
            {labels.exactly}
            {rolled && (word === undefined ? rolled.total === low : rolled.word === word) && (
              <>
                {" "}
                <span class="rolled">{columns.length > 1 && `${letterOf(rolled.index)} `}rolled</span>
              </>
            )}
          </span>
          {chances.map(({ exactly: { share, percent, fraction } }, column) => {
            const { index, label: letter } = columns[column] as Column;
            return (
              <span key={index} class="chance">
                <svg aria-hidden="true">
                  <rect
                    width={`${(100 * share) / longest}%`}
                    height="100%"
                    rx="3"
                    fill={fillOf(index)}
                    stroke={colourOf(index)}
                  />
                </svg>
                <strong>
                  {letter && `${letter} `}
                  {percent}
                </strong>{" "}
                <small title={fraction}>{fraction}</small>
              </span>
            );
          })}
        </li>
      ))}
    </ul>
  );
}
