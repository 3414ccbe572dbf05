import { useDraft } from "../../kit/drafts";
import { accepts } from "../../protocol/offers";
import type { Chooser } from "../../protocol/types";
import { useMyth } from "./myth";
import { text } from "./text";

/** A half-written text for this event, and why `chooser` would not take it yet. */
export function useWriting(name: string, chooser: Chooser | undefined) {
  const [value, onChange] = useDraft(name, useMyth().game.number, "");
  const written = value.trim();
  const isUnfit = chooser !== undefined && !accepts(chooser, written);
  return {
    written,
    problem: isUnfit && (written ? text.tooLong : text.tell.needsStory),
    field: { value, onChange, most: chooser?.text },
  };
}
