import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { letterOf } from "../../../src/format/odds/series.js";
import type { Measure } from "../address.js";
import type { Bar, Figures } from "./figures.js";
import { MARGIN, type Marker, plot, slotWidthOf } from "./plot.js";

interface Props {
  readonly figures: Figures;
  readonly measure: Measure;
  readonly compared: boolean;
  readonly rolled: Marker | undefined;
}

export function Chart({ figures, measure, compared, rolled }: Props): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [pointed, setPointed] = useState<{ figures: Figures; place: number }>();
  const { bars } = figures;
  const slotWidth = slotWidthOf(figures, width);
  const place = pointed?.figures === figures ? pointed.place : undefined;

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    observer.observe(canvas.current as Element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width > 0) canvas.current?.replaceChildren(plot(figures, measure, rolled, width));
  }, [figures, measure, rolled?.place, rolled?.total, width]);

  function pointAt(next: number): void {
    setPointed({ figures, place: Math.max(0, Math.min(bars.length - 1, next)) });
  }

  function follow(event: PointerEvent): void {
    const x = event.clientX - (canvas.current as Element).getBoundingClientRect().left;
    pointAt(Math.floor((x - MARGIN.left) / slotWidth));
  }

  function step(event: KeyboardEvent): void {
    const here = place ?? -1;
    const next = {
      ArrowRight: here + 1,
      ArrowUp: here + 1,
      ArrowLeft: here - 1,
      ArrowDown: here - 1,
      Home: 0,
      End: bars.length,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    pointAt(next);
  }

  const readout = (bar: Bar): string => {
    const chances = figures.columns.map((column, at) => {
      const chance = bar.chances[at]?.[measure];
      return `${compared ? `${letterOf(column.place)} ` : ""}${chance?.percent} (${chance?.fraction})`;
    });
    return `${bar.labels[measure]}: ${chances.join(" · ")}`;
  };

  return (
    <>
      <div
        class="chart"
        role="slider"
        tabIndex={0}
        aria-label="Chart of odds. Arrow keys read each bar."
        aria-valuemin={0}
        aria-valuemax={bars.length - 1}
        aria-valuenow={place ?? 0}
        aria-valuetext={readout(bars[place ?? 0] as Bar)}
        onPointerMove={follow}
        onPointerDown={follow}
        onFocus={() => pointAt(place ?? 0)}
        onKeyDown={step}
      >
        {place !== undefined && (
          <div
            class="pointed"
            style={{
              left: `${MARGIN.left + place * slotWidth}px`,
              width: `${slotWidth}px`,
              top: `${MARGIN.top}px`,
              bottom: `${MARGIN.bottom}px`,
            }}
          />
        )}
        <div ref={canvas} aria-hidden="true" />
      </div>
      <p class={place === undefined ? "readout hint" : "readout"}>
        {place === undefined
          ? "Point at a bar, or use the arrow keys, for its fraction."
          : readout(bars[place] as Bar)}
      </p>
      {!figures.toScale && <p class="hint">The totals are in order, but not to scale.</p>}
    </>
  );
}
