import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  readonly label: string;
  /** Oldest first. */
  readonly items: readonly { readonly number: number; readonly content: ComponentChildren }[];
}

/** Rolls, newest first. It says in words when more lie below, since a phone shows no scroll bar. */
export function NumberedList({ label, items }: Props): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [more, setMore] = useState(false);

  function measure(): void {
    const { scrollHeight, scrollTop, clientHeight } = list.current as Element;
    setMore(scrollHeight - scrollTop - clientHeight > 4);
  }

  useLayoutEffect(measure, [items]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current as Element);
    return () => observer.disconnect();
  }, []);

  return (
    <div class="numbered">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard */}
      <ol ref={list} tabIndex={0} aria-label={label} onScroll={measure}>
        {items.toReversed().map(({ number, content }) => (
          <li key={number} value={number}>
            <span class="number">{number}</span>
            <div>{content}</div>
          </li>
        ))}
      </ol>
      <p class="hint">{more ? `↓ Scroll for more, back to roll ${items[0]?.number}` : "Newest first"}</p>
    </div>
  );
}
