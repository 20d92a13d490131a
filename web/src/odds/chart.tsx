import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { MARGIN } from "./frame.js";

interface Props {
  readonly label: string;
  /** What is charted. New data ends the pointing. */
  readonly data: object;
  /** How many bars or points there are, side by side. */
  readonly slots: number;
  /** Drawn again whenever this is another function. */
  readonly draw: (width: number) => Element;
  readonly readout: (slot: number) => string;
  readonly hint: string;
  /** The margin, where the labels in it need more than the usual. */
  readonly left?: number;
}

/** A drawing whose slots are read out by pointer or by arrow key. */
export function Chart({ label, data, slots, draw, readout, hint, left = MARGIN.left }: Props): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [pointed, setPointed] = useState<{ data: object; index: number }>();
  const slotWidth = (width - left - MARGIN.right) / slots;
  const index = pointed?.data === data ? pointed.index : undefined;

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    observer.observe(canvas.current as Element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width > 0) canvas.current?.replaceChildren(draw(width));
  }, [draw, width]);

  function pointAt(next: number): void {
    setPointed({ data, index: Math.max(0, Math.min(slots - 1, next)) });
  }

  function follow(event: PointerEvent): void {
    const x = event.clientX - (canvas.current as Element).getBoundingClientRect().left;
    pointAt(Math.floor((x - left) / slotWidth));
  }

  function step(event: KeyboardEvent): void {
    const here = index ?? -1;
    const next = {
      ArrowRight: here + 1,
      ArrowUp: here + 1,
      ArrowLeft: here - 1,
      ArrowDown: here - 1,
      Home: 0,
      End: slots,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    pointAt(next);
  }

  return (
    <>
      <div
        class="chart"
        role="slider"
        tabIndex={0}
        aria-label={`${label}. Arrow keys read it out.`}
        aria-valuemin={0}
        aria-valuemax={slots - 1}
        aria-valuenow={index ?? 0}
        aria-valuetext={readout(index ?? 0)}
        onPointerMove={follow}
        onPointerDown={follow}
        onFocus={() => pointAt(index ?? 0)}
        onKeyDown={step}
      >
        {index !== undefined && (
          <div
            class="pointed"
            style={{
              left: `${left + index * slotWidth}px`,
              width: `${slotWidth}px`,
              top: `${MARGIN.top}px`,
              bottom: `${MARGIN.bottom}px`,
            }}
          />
        )}
        <div ref={canvas} aria-hidden="true" />
      </div>
      <p class={index === undefined ? "readout hint" : "readout"}>
        {index === undefined ? hint : readout(index)}
      </p>
    </>
  );
}
