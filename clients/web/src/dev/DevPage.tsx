import { useEffect, useState } from "preact/hooks";
import { DealForm, TestForm } from "./forms";
import type { ScreenFault } from "./frames";
import { Inspector, Problems } from "./Inspector";
import { Log, Transport } from "./Log";
import { Screens } from "./Screens";
import { isLost, notice, snapshot } from "./server";
import { text } from "./text";

export function DevPage() {
  const now = snapshot.value;
  const { fault, mendings } = useScreenFault(now?.loaded_at);
  const title = now?.game?.title;
  useEffect(() => {
    document.title = title ? text.tab(title) : text.product;
  }, [title]);
  if (!now) return <p class="page centred">{isLost.value ? text.lost : text.connecting}</p>;

  const { game, deal } = now;
  return (
    <div class="dev">
      <header class="dev-bar">
        <h1>{title ?? text.product}</h1>
        <span class="soft">{text.loadedAt(new Date(now.loaded_at).toLocaleTimeString())}</span>
        <a class="grow soft" href="/" target="_blank">
          {text.home}
        </a>
        {game && deal && (
          <DealForm key={JSON.stringify([game.settings, deal])} {...{ game, deal }} />
        )}
        {now.shown?.screens && <TestForm />}
      </header>
      <main>
        <Problems now={now} fault={fault} />
        <Screens now={now} mendings={mendings} />
        <p class="dev-notice" role="status">
          {isLost.value ? text.lost : notice.value}
        </p>
        <Transport now={now} />
      </main>
      <aside>
        <Inspector shown={now.shown} />
        <Log now={now} />
      </aside>
    </div>
  );
}

/** A screen that has thrown stays on its fallback, so the next save counts as a mending. */
function useScreenFault(loadedAt: number | undefined) {
  const [fault, setFault] = useState<ScreenFault & { loadedAt?: number }>();
  const [mendings, setMendings] = useState(0);
  useEffect(() => {
    const hear = ({ origin, data }: MessageEvent<Partial<ScreenFault> | null>) => {
      // A browser's extensions post messages too.
      if (origin !== location.origin || !data?.places) return;
      const heard = { ...(data as ScreenFault), loadedAt: snapshot.peek()?.loaded_at };
      setFault((known) => (known?.places.length ? known : heard));
    };
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);
  useEffect(() => {
    if (!fault || fault.loadedAt === loadedAt) return;
    setFault(undefined);
    setMendings((count) => count + 1);
  }, [fault, loadedAt]);
  return { fault, mendings };
}
