import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { addressOf, VIEWS, type View } from "./address.js";
import { DieFace } from "./die-face.js";
import { FormulaView } from "./formula/formula-view.js";
import { DuelGame, duelStore } from "./games/duel.js";
import { ParadiseGame, paradiseStore } from "./games/paradise.js";
import { loaded } from "./loaded.js";
import { PlayCard } from "./play/play-card.js";
import { playStore } from "./play/saved.js";
import { historyStore } from "./rolls/history.js";
import { StorageNotices } from "./storage/notices.js";
import { trayStore } from "./tray/stored.js";
import { useAddress } from "./use-address.js";

const TrayView = loaded(async () => (await import("./tray/tray-view.js")).TrayView);

const TITLES: Record<View, string> = { formula: "Formula", tray: "Tray", games: "Games" };
const STORES = [trayStore, historyStore, duelStore, paradiseStore, playStore];

export function App(): JSX.Element {
  const address = useAddress();
  const { state, change } = address;

  useEffect(() => {
    document.title = `${TITLES[state.view]} · Astragal`;
  }, [state.view]);

  function open(event: MouseEvent, view: View): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (view !== state.view) change({ view });
  }

  const visited = useRef(new Set<View>()).current.add(state.view);

  // A view stays mounted once it is visited, so that a simulation outlasts a look at the tray.
  return (
    <>
      <header class="masthead">
        <div class="brand">
          <DieFace face={3} sides={6} decorative />
          <h1>Astragal</h1>
          <p>Any dice rule, rolled fairly and known exactly.</p>
        </div>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a
              key={view}
              href={addressOf({ ...state, view })}
              aria-current={view === state.view ? "page" : undefined}
              onClick={(event) => open(event, view)}
            >
              {TITLES[view]}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <div class="formula-view" hidden={state.view !== "formula"}>
          {visited.has("formula") && <FormulaView {...address} />}
        </div>
        <div hidden={state.view !== "tray"}>{visited.has("tray") && <TrayView />}</div>
        <div class="games-view" hidden={state.view !== "games"}>
          {visited.has("games") && <PlayCard {...address} />}
          <DuelGame />
          <ParadiseGame />
        </div>
        <StorageNotices stores={STORES} />
      </main>
    </>
  );
}
