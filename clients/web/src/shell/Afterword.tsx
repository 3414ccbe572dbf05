import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { text } from "../kit/text";
import { toast } from "../kit/Toast";
import { makeRematch } from "../protocol/http";
import type { View } from "../protocol/types";
import { hasStorybook } from "./gameModules";
import { explain } from "./loading";
import { IconLink, navigate, PageLink } from "./navigation";
import { pagePath, tablePath } from "./routes";
import { claimAt, sitDown } from "./seats";

/** Under a finished game: its fingerprint, the ways to look back, and the way on. */
export function Afterword({ view }: { view: View }) {
  const { code, game, fingerprint, imported, fork, rematch } = view.table;
  const origin = imported ? text.origin.importedTag : fork && text.origin.forkedTag(fork.code);
  return (
    <nav class="afterword" aria-label={text.after.title}>
      <small class="soft">
        {origin && <span class="tag">{origin}</span>} {text.after.fingerprint}{" "}
        <code>{fingerprint}</code>
      </small>
      <IconLink icon="play" look="quiet" to={pagePath(code, "replay")}>
        {text.after.replay}
      </IconLink>
      <IconLink icon="chart" look="quiet" to={pagePath(code, "summary")}>
        {text.after.summary}
      </IconLink>
      {hasStorybook(game) && (
        <IconLink icon="book" look="quiet" to={pagePath(code, "storybook")}>
          {text.after.storybook}
        </IconLink>
      )}
      {view.you ? (
        <PlayAgain view={view} />
      ) : (
        <PageLink to={rematch ? tablePath(rematch) : "/"} class="button main">
          {rematch ? text.after.seeRematch : text.menu.newGame}
        </PageLink>
      )}
    </nav>
  );
}

function PlayAgain({ view: { table } }: { view: View }) {
  const [isGoing, setGoing] = useState(false);
  const go = async () => {
    const claim = claimAt(table.code);
    if (!claim?.token) return;
    setGoing(true);
    try {
      const code = table.rematch ?? (await makeRematch(table.code, claim.token)).code;
      // If no seat is to be had, that table's own page says why.
      if (!claimAt(code)?.token) await sitDown({ ...claim, code }).catch(() => undefined);
      navigate(tablePath(code));
    } catch (error) {
      toast(explain(error));
      setGoing(false);
    }
  };
  return (
    <Button look="main" blocked={isGoing && text.sending} onClick={go}>
      {table.rematch && !isGoing ? text.after.joinRematch : text.after.playAgain}
    </Button>
  );
}
