import type { JSX } from "preact";
import { pips, showsPips } from "../../src/internal.js";

interface Props {
  /** None for a die that is not rolled yet. */
  readonly face: number | undefined;
  /** Left out for a die whose faces are not 1 to its sides. */
  readonly sides: number | undefined;
  /** For a die whose meaning the text beside it already gives. */
  readonly decorative?: boolean;
}

export function DieFace({ face, sides, decorative }: Props): JSX.Element {
  const shown = String(face ?? "?");
  return (
    <svg
      class={face === undefined ? "die unrolled" : "die"}
      viewBox="0 0 48 48"
      role="img"
      aria-label={sides ? `${shown} on a d${sides}` : shown}
      aria-hidden={decorative}
    >
      <rect x="1" y="1" width="46" height="46" rx="10" />
      {sides && face !== undefined && showsPips(face, sides) ? (
        pips(face).map(
          (pip, index) =>
            pip && (
              <circle key={index} cx={13 + 11 * (index % 3)} cy={13 + 11 * Math.floor(index / 3)} r="4" />
            ),
        )
      ) : (
        <text x="24" y="25" font-size={Math.min(23, 62 / shown.length)}>
          {shown}
        </text>
      )}
    </svg>
  );
}
