/** After a click that takes something away, the rest of a double click would land on what moves into its place. */
export function ignoreDoubleClick(): void {
  const listening = new AbortController();
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2) listening.abort();
    else {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", ignore, { capture: true, signal: listening.signal });
  addEventListener("click", ignore, { capture: true, signal: listening.signal });
}
