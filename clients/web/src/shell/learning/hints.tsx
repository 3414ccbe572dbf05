import { useCallback, useEffect, useState } from "preact/hooks";
import { IconButton, Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import type { Seldom } from "../../kit/learning/hint";
import { toast } from "../../kit/Toast";
import { fetchHint } from "../../protocol/http";
import type { Action, Offer, View } from "../../protocol/types";
import { explain } from "../loading";
import { Notice } from "../notices/Notice";
import { text } from "./text";

/** A hint that was asked for. It belongs to these very offers, and goes when they change. */
interface Asked {
  offers: readonly Offer[];
  found?: { action: Action; text: string };
}

/** The Hint button, what the latest hint says, and its move. */
export function useHints({ table, you }: View, token: string | undefined) {
  const [latest, setLatest] = useState<Asked>();
  const [isSeldom, setSeldom] = useState<Seldom>(() => () => false);
  const tellSeldom = useCallback((test: Seldom) => setSeldom(() => test), []);
  const offers = you?.offers;
  const asked = latest?.offers === offers ? latest : undefined;
  const found = asked?.found;
  const isThinking = asked !== undefined && !found;

  const ask = async () => {
    if (!offers || !token) return;
    // A copy counts as a new hint, so the screen lays the move out again.
    if (found) {
      setLatest({ offers, found: { ...found, action: { ...found.action } } });
      return;
    }
    const waiting = { offers };
    const settle = (next?: Asked) => setLatest((now) => (now === waiting ? next : now));
    setLatest(waiting);
    try {
      settle({ offers, found: (await fetchHint(table.code, token)) as Asked["found"] });
    } catch (error) {
      settle();
      toast(explain(error));
    }
  };
  useEffect(() => {
    const lit = found && document.querySelector("main [data-hinted]");
    lit?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [found]);

  const hasMove = (offers ?? []).some((offer) => !(offer.optional && isSeldom(offer)));
  const button = table.options.hints === true && table.status === "playing" && (
    <HintButton hasMove={hasMove} isThinking={isThinking} onClick={ask} />
  );
  const dismiss = (
    <IconButton icon="close" label={text.hint.dismiss} onClick={() => setLatest(undefined)} />
  );
  const notice = found && (
    <Notice icon="bulb" look="hint" actions={dismiss}>
      {found.text}
    </Notice>
  );
  return { action: found?.action, button, notice, tellSeldom };
}

interface HintButtonProps {
  hasMove: boolean;
  isThinking: boolean;
  onClick: () => Promise<void>;
}

function HintButton({ hasMove, isThinking, onClick }: HintButtonProps) {
  return (
    <Tappable
      class="icon-button hint-button"
      aria-busy={isThinking}
      blocked={hasMove ? isThinking && text.hint.thinking : text.hint.notNow}
      onClick={onClick}
    >
      <Icon name="bulb" />
      {text.hint.ask}
    </Tappable>
  );
}
