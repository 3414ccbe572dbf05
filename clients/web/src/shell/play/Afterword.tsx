import { text } from "../../kit/text";
import type { View } from "../../protocol/types";
import { hasStorybook } from "../gameModules";
import { PlayAgain } from "../rematch/PlayAgain";
import { isWatchId } from "../routing/codes";
import { IconLink, PageLink } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { isAbandoned } from "../table/controls";

/** Under a finished game: its fingerprint, the ways to look back, and the way on. */
export function Afterword({ view }: { view: View }) {
  const { code, game, fingerprint, imported, fork, rematch } = view.table;
  const origin = imported
    ? text.origin.importedTag
    : fork && !isWatchId(code) && text.origin.forkedTag(fork.code);
  return (
    <nav class="afterword" aria-label={text.after.title}>
      <small class="soft">
        {origin && <span class="tag">{origin}</span>} {text.after.fingerprint}{" "}
        <code translate={false}>{fingerprint}</code>
      </small>
      <IconLink icon="play" look="quiet" to={pagePath(code, "replay")}>
        {text.after.replay}
      </IconLink>
      <IconLink icon="chart" look="quiet" to={pagePath(code, "summary")}>
        {text.after.summary}
      </IconLink>
      {hasStorybook(game) && !isAbandoned(view.table) && (
        <IconLink icon="book" look="quiet" to={pagePath(code, "storybook")}>
          {text.after.storybook}
        </IconLink>
      )}
      {view.you ? (
        <PlayAgain table={view.table} />
      ) : (
        <PageLink to={rematch ? tablePath(rematch) : "/"} class="button main">
          {rematch ? text.after.seeRematch : text.menu.newGame}
        </PageLink>
      )}
    </nav>
  );
}
