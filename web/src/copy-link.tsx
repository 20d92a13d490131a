import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** Copies an address. Where the browser keeps the clipboard from the page, it shows the address to copy by hand. */
export function CopyLink({ address }: { readonly address: string }): JSX.Element {
  const [last, setLast] = useState<{ href: string; copied: boolean }>();
  const { href } = new URL(address, location.href);
  const copied = last?.href === href ? last.copied : undefined;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(href);
      setLast({ href, copied: true });
    } catch {
      setLast({ href, copied: false });
    }
  }

  return (
    <>
      <button type="button" class="quiet" aria-live="polite" onClick={copy}>
        {copied ? "Link copied" : "Copy link"}
      </button>
      {copied === false && (
        <input class="link" aria-label="Link to copy" readOnly value={href} ref={selectAll} />
      )}
    </>
  );
}

function selectAll(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
