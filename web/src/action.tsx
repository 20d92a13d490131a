import type { ComponentChildren, JSX } from "preact";

interface Props {
  readonly can: boolean;
  readonly onClick: () => void;
  readonly class?: string;
  readonly label?: string | undefined;
  readonly pressed?: boolean;
  readonly children: ComponentChildren;
}

/** A button that keeps its place and the focus when it has nothing to do, as a disabled one would not. */
export function Action({ can, onClick, class: look, label, pressed, children }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={!can}
      onClick={() => can && onClick()}
    >
      {children}
    </button>
  );
}
