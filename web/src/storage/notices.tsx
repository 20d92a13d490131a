import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ignoreDoubleClick } from "../double-click.js";
import { download } from "../download.js";
import { trouble, write } from "./shelf.js";
import { asideOf, type Flaw, type Unreadable } from "./store.js";
import { useStored } from "./use-stored.js";

const TROUBLES = {
  denied:
    "This browser does not let the page save. Your tray, rolls and games last until you leave or reload.",
  full: "The browser's storage is full, so new rolls last only until you leave or reload. Clear the history to make room.",
};
const FLAWS: Record<Flaw, string> = { damaged: "is damaged", later: "is from a later version of this page" };

interface Props {
  readonly stores: readonly { unreadable(): Unreadable[] }[];
}

/** Says what could not be saved or read. */
export function StorageNotices({ stores }: Props): JSX.Element {
  const failure = useStored(trouble);
  const unreadable = useStored(() => stores.flatMap((store) => store.unreadable()));
  const [hidden, setHidden] = useState<readonly string[]>([]);

  const [deleted, setDeleted] = useState<readonly Unreadable[]>([]);

  const flaws = [...new Set(unreadable.map(({ title, flaw }) => `${title} ${FLAWS[flaw]}.`))].join(" ");
  const notice = (text: string, actions?: JSX.Element): JSX.Element | false =>
    !hidden.includes(text) && (
      <div class="notice">
        <p>{text}</p>
        <div class="row">
          {actions}
          <button type="button" onClick={() => setHidden([...hidden, text])}>
            Hide
          </button>
        </div>
      </div>
    );

  function remove(): void {
    ignoreDoubleClick();
    write(unreadable.map(({ key }) => [key, undefined]));
    setDeleted(unreadable);
  }

  function restore(): void {
    // Its own key may be in use again, so it goes back to one that is set aside.
    write(deleted.map(({ key, text }) => [asideOf(key), text]));
    setDeleted([]);
  }

  function save(): void {
    const texts = Object.fromEntries(unreadable.map(({ key, text }) => [key, text]));
    download(new Blob([JSON.stringify(texts, null, 2)], { type: "application/json" }), "set-aside.json");
  }

  return (
    <div class="notices" role="status">
      {failure && notice(TROUBLES[failure])}
      {deleted.length > 0 &&
        notice(
          "What could not be read is deleted.",
          <button type="button" onClick={restore}>
            Undo
          </button>,
        )}
      {flaws &&
        notice(
          `${flaws} What could not be read is set aside, unchanged.`,
          <>
            <button type="button" onClick={save}>
              Download it
            </button>
            <button type="button" onClick={remove}>
              Delete it
            </button>
          </>,
        )}
    </div>
  );
}
