import { IconButton } from "../kit/Button";
import type { Act } from "../kit/game";
import { WithSheet } from "../kit/Sheet";
import { text } from "../kit/text";
import type { View } from "../protocol/types";
import { DeleteTable } from "./DeleteTable";
import { Invite } from "./Invite";
import { Listing } from "./Listing";
import { IconLink } from "./navigation";
import { Provenance } from "./Provenance";
import { pagePath } from "./routes";
import { SeatList } from "./SeatList";
import { HomeLink } from "./Trouble";

export function TableMenu({ view, act }: { view: View; act: Act }) {
  const { code, status } = view.table;
  return (
    <WithSheet
      title={text.menu.title(code)}
      opener={(open) => <IconButton icon="menu" label={text.menu.open} onClick={open} />}
    >
      {!view.you && <p>{text.menu.watching}</p>}
      <Provenance table={view.table} />
      <SeatList view={view} />
      <Invite code={code} />
      {status !== "lobby" && <p class="soft">{text.menu.watchers}</p>}
      {status === "playing" && (
        <IconLink icon="play" to={pagePath(code, "replay")}>
          {text.menu.lookBack}
        </IconLink>
      )}
      <IconLink icon="tv" to={pagePath(code, "tv")}>
        {text.menu.tv}
      </IconLink>
      <Listing view={view} act={act} />
      <HomeLink />
      <DeleteTable code={code} view={view} />
    </WithSheet>
  );
}
