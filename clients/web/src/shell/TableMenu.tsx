import { IconButton } from "../kit/Button";
import { WithSheet } from "../kit/Sheet";
import { text } from "../kit/text";
import type { View } from "../protocol/types";
import { Invite } from "./Invite";
import { SeatList } from "./SeatList";
import { HomeLink } from "./Trouble";

export function TableMenu({ view }: { view: View }) {
  const { code, status } = view.table;
  return (
    <WithSheet
      title={text.menu.title(code)}
      opener={(open) => <IconButton icon="menu" label={text.menu.open} onClick={open} />}
    >
      {!view.you && <p>{text.menu.watching}</p>}
      <SeatList view={view} />
      <Invite code={code} />
      {status !== "lobby" && <p class="soft">{text.menu.watchers}</p>}
      <HomeLink />
    </WithSheet>
  );
}
