import { useDraft } from "../../kit/drafts";
import { useHint } from "../../kit/learning/hint";
import { accepts } from "../../protocol/offers";
import type { Chooser } from "../../protocol/types";
import { useMyth } from "./myth";
import { text } from "./text";

/** A half-written text for this event, and why `chooser` would not take it yet. */
export function useWriting(name: string, chooser: Chooser | undefined) {
  const [value, onChange] = useDraft(name, useMyth().game.number, "");
  const written = value.trim();
  // A hint offers a line to start from, and never replaces the player's own words.
  useHint(
    ({ story, text: line = story }) => !written && typeof line === "string" && onChange(line),
  );
  const isUnfit = chooser !== undefined && !accepts(chooser, written);
  return {
    written,
    problem: isUnfit && (written ? text.tooLong : text.tell.needsStory),
    field: { value, onChange, most: chooser?.text },
  };
}
