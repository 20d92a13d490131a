/** Why a worker gave no answer. One that never loaded raises a plain event, with no message. */
export function failureOf(event: Event): string {
  return event instanceof ErrorEvent && event.message
    ? `The work on the odds broke off (${event.message}).`
    : "The part of this page that works out odds did not load. Check the connection and try again, or reload.";
}
