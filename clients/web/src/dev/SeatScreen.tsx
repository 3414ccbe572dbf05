import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { Drafts, DraftsContext } from "../kit/drafts";
import type { Act } from "../kit/game";
import { ShowingContext } from "../kit/showing";
import { ChromeContext, type Chrome } from "../kit/Stage";
import { toast } from "../kit/Toast";
import { fill } from "../protocol/offers";
import type { News, View } from "../protocol/types";
import { Notices } from "../shell/notices/Notices";
import { Presence } from "../shell/people/presence";
import { Feed } from "../shell/play/Feed";
import { Game } from "../shell/play/Game";
import { HowToPlay } from "../shell/play/GameArt";
import { Undo } from "../shell/play/Undo";
import { faultOf, showingIn, type Showing } from "./frames";
import { explain, post } from "./server";

const PLAYED = { mode: "played" } as const;
const WATCHED = { mode: "watched" } as const;

const showing = signal<Showing & { rewinds: number }>();

function show(next: Showing | undefined): void {
  const last = showing.peek();
  if (!next || (last && next.version <= last.version)) return;
  showing.value = { ...next, rewinds: last ? last.rewinds + Number(next.at < last.at) : 0 };
}

/** Shows what the dev page sends, and tells it of errors in the game's own script. */
export function followPage(): void {
  addEventListener("message", ({ origin, data }: MessageEvent<Partial<Showing> | null>) => {
    if (origin === location.origin && data?.view) show(data as Showing);
  });
  const report = (message: string, stack = "") => {
    parent.postMessage(faultOf(message, stack), location.origin);
  };
  addEventListener("error", ({ error, message, filename, lineno }) => {
    if (error) report(message, `${filename}:${lineno}`);
  });
  // The shell catches a screen's errors, so that players can go on, and only logs them.
  const log = console.error.bind(console);
  console.error = (...logged: unknown[]) => {
    log(...logged);
    const [error] = logged;
    if (!(error instanceof Error)) return;
    report(String(error), error.stack);
    // An import that cannot be parsed names no line, but the same file as a script does.
    if (error instanceof SyntaxError && !error.stack?.includes("/files/")) {
      const src = `/api/games/${(showing.peek()?.view as unknown as View).table.game}/files/screen.js`;
      document.head.append(
        Object.assign(document.createElement("script"), { type: "module", src }),
      );
    }
  };
}

/** The screen that a player has, with its moves sent to the dev table. */
export function SeatScreen() {
  const now = showing.value;
  return now ? <Screen key={now.deal} now={now} rewinds={now.rewinds} /> : null;
}

function Screen({ now, rewinds }: { now: Showing; rewinds: number }) {
  const view = now.view as unknown as View;
  const news = now.news as News[];
  // A half-made move belongs to its prompt, whose number comes round again after a step back.
  const { drafts } = useMemo(() => ({ drafts: new Drafts(), rewinds }), [rewinds]);
  const [sending, setSending] = useState(false);
  const act: Act = async (offer, values) => {
    if (!view.you || sending) return false;
    const { seat } = view.you;
    setSending(true);
    try {
      show(showingIn(seat, await post("move", { seat, action: fill(offer, values) })));
      return true;
    } catch (error) {
      toast(explain(error));
      return false;
    } finally {
      setSending(false);
    }
  };
  const chrome: Chrome = {
    feed: <Feed news={news} />,
    help: <HowToPlay game={view.table.game} compact />,
    notices: <Notices view={view} act={act} />,
    undo: <Undo view={view} act={act} />,
    sending,
  };
  return (
    <ShowingContext.Provider value={view.you ? PLAYED : WATCHED}>
      <DraftsContext.Provider value={drafts}>
        <ChromeContext.Provider value={chrome}>
          <Presence table={view.table}>
            <Game view={view} news={news} act={act} />
          </Presence>
        </ChromeContext.Provider>
      </DraftsContext.Provider>
    </ShowingContext.Provider>
  );
}
