import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../kit/Button";
import { useDraft } from "../kit/drafts";
import { Sheet } from "../kit/Sheet";
import { text } from "../kit/text";
import type { News } from "../protocol/types";

/** The news in words, latest first. What was missed is counted on the button until it is read. */
export function Feed({ news, awayUntil }: { news: readonly News[]; awayUntil: number }) {
  const latest = news.at(-1)?.seq ?? 0;
  const [seen, setSeen] = useDraft("feed.seen", 0, 0);
  const [isOpen, setOpen] = useState(false);
  const unseen = news.filter((item) => item.seq > seen);
  const isLive = seen === 0 || (!document.hidden && unseen.every((item) => item.seq > awayUntil));
  const missed = isLive ? 0 : unseen.length;
  useEffect(() => {
    if (isLive && seen !== latest) setSeen(latest);
  });
  const close = () => {
    setOpen(false);
    setSeen(latest);
  };
  return (
    <>
      <IconButton icon="feed" label={text.feed.open(missed)} onClick={() => setOpen(true)}>
        {missed > 0 && <span class="badge">{missed}</span>}
      </IconButton>
      <p class="unseen" aria-live="polite">
        {news
          .filter((item) => item.seq === latest)
          .map((item) => item.text)
          .join(" ")}
      </p>
      {isOpen && (
        <Sheet title={text.feed.title} onClose={close}>
          {news.length === 0 && <p class="soft">{text.feed.empty}</p>}
          <ol class="feed">
            {[...news].reverse().map((item, place) => (
              <li key={news.length - place} class={place < missed ? "missed" : undefined}>
                {item.text}
              </li>
            ))}
          </ol>
        </Sheet>
      )}
    </>
  );
}
