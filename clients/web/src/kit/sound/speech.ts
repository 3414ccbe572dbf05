import { useContext, useEffect, useRef } from "preact/hooks";
import type { News } from "../../protocol/types";
import { useShowing } from "../showing";
import { useSetting } from "./offering";
import { MissedContext, reading } from "./settings";

/** Words in the page's language, or in another that they name. */
export type Passage = string | { words: string; language: string };

export const wordsOf = (passage: Passage) =>
  typeof passage === "string" ? passage : passage.words;

/** A page for the TV to read out. Each passage is read once, when it appears. */
export interface Page {
  /** When this changes, what is still unread of the page before is dropped. */
  number: number;
  passages: readonly Passage[];
}

/** Firefox has `Intl.Segmenter` only from 125. */
const SENTENCE = /.+?(?:[.!?]["'”’»)]*\s+|[。！？]|$)/gs;

function speak(passage: Passage): void {
  // Some voices stop in the middle of a long utterance.
  for (const sentence of wordsOf(passage).match(SENTENCE) ?? []) {
    const utterance = new SpeechSynthesisUtterance(sentence);
    utterance.lang = typeof passage === "string" ? document.documentElement.lang : passage.language;
    speechSynthesis.speak(utterance);
  }
}

/** Has the TV read `page` aloud, if the room has asked it to. It reads nothing on catching up. */
export function useReading(page: Page, news: readonly News[]): void {
  const isTv = useShowing().mode === "unattended";
  const isOn = useSetting(reading, isTv && "speechSynthesis" in window);
  const missedUntil = useContext(MissedContext);
  const before = useRef<{ page?: Page; wasOn: boolean }>({ wasOn: isOn });
  useEffect(() => (isOn ? () => speechSynthesis.cancel() : undefined), [isOn, page.number]);
  useEffect(() => {
    const { page: read, wasOn } = before.current;
    before.current = { page, wasOn: isOn };
    if (!isOn) return;
    const isLive = (news.at(-1)?.seq ?? 0) > missedUntil.peek();
    // Whoever has just switched it on hears the page from its top.
    const unread = page.passages.filter(
      (passage) => !wasOn || (isLive && !read?.passages.map(wordsOf).includes(wordsOf(passage))),
    );
    unread.forEach(speak);
  });
}
