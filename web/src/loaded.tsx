import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

/** A part of the page whose code is fetched when it is first drawn. */
export function loaded<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return function Loaded(props: Props): JSX.Element | null {
    const [found, setFound] = useState<{ Part: ComponentType<Props> } | "failed">();
    useEffect(() => {
      load().then(
        (Part) => setFound({ Part }),
        () => setFound("failed"),
      );
    }, []);
    if (found !== "failed") return found ? <found.Part {...props} /> : null;
    // A browser does not ask again for a module that it failed to fetch.
    return (
      <div class="empty failure" role="alert">
        <p>This part of the page did not load. Check the connection.</p>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
    );
  };
}
