import { useState } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { text } from "../../kit/text";
import { useSettling } from "../../kit/input/useSettling";
import type { Offer } from "../../protocol/types";
import { control, type Acting } from "../table/controls";

/** Small beside a game's own actions, and spelt out when it has the bar to itself. */
export function Undo({ view, act }: Acting) {
  // A new button after each use rests again, so a double tap never takes back a second move.
  const [uses, setUses] = useState(0);
  const undo = control(view, "undo");
  if (!undo) return view.you?.why_no_undo ? <NoUndo reason={view.you.why_no_undo} /> : null;
  const send = () => act(undo).then(() => setUses(uses + 1));
  return <UndoButton key={uses} undo={undo} onUse={send} />;
}

/** Stands where the button would, so that a player who reaches for it is told why not. */
function NoUndo({ reason }: { reason: string }) {
  return (
    <Tappable class="button undo" title={reason} blocked={reason}>
      <Icon name="undo" />
      <span>{text.undo}</span>
    </Tappable>
  );
}

function UndoButton({ undo, onUse }: { undo: Offer; onUse: () => unknown }) {
  const [isUsed, setUsed] = useState(false);
  const isSettling = useSettling();
  const use = () => {
    setUsed(true);
    onUse();
  };
  return (
    <Tappable
      class="button undo"
      aria-label={text.undoAs(undo.label)}
      title={undo.label}
      disabled={isSettling}
      blocked={isUsed && text.sending}
      onClick={use}
    >
      <Icon name="undo" />
      <span class="undo-short">{text.undo}</span>
      <span class="undo-long">{undo.label}</span>
    </Tappable>
  );
}
