// Browsers count the clicks of a mouse, but not all of them count taps.
const DOUBLE_TAP_MS = 400;
const FINGER_WIDTH = 32;

let last: MouseEvent | undefined;
let touching = false;
let ignoring = false;

/** Ignores the rest of a double click or tap, which would act twice, or land on what has moved under it. */
export function ignoreDoubleClick(): void {
  ignoring = true;
}

function repeats(event: MouseEvent): boolean {
  // A key has no count of clicks.
  if (event.detail === 0 || event.detail === 2 || !last) return event.detail === 2;
  const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
  const soon = event.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  return soon && (event.detail > 2 || (touching && distance < FINGER_WIDTH));
}

function sift(event: MouseEvent): void {
  ignoring &&= repeats(event);
  if (ignoring) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") last = event;
}

addEventListener("mousedown", sift, true);
addEventListener("click", sift, true);
addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    touching = pointerType !== "mouse";
  },
  true,
);
// Enter, held down on a button, would press it many times.
addEventListener("keydown", (event) => {
  if (ignoring && event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement)
    event.preventDefault();
});
