import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { IconButton } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import type { Act } from "../../kit/game";
import { Icon } from "../../kit/Icon";
import { LanguageChoice } from "../../kit/LanguageChoice";
import { Sheet } from "../../kit/Sheet";
import { text } from "../../kit/text";
import { isolated } from "../../kit/wording";
import { AlertSettings, SoundSwitch } from "../alerts/AlertSettings";
import { text as audience } from "../audience/text";
import { WatchLink } from "../audience/WatchLink";
import { ClubLink } from "../clubs/ClubNote";
import { Invite } from "../lobby/Invite";
import { Listing } from "../lobby/Listing";
import { Locking } from "../lobby/Locking";
import { TakeASeat } from "../people/AskForSeat";
import { ConnectedContext, isAway } from "../people/presence";
import { SeatActions } from "../people/SeatActions";
import { SeatList } from "../people/SeatList";
import { isWatchId } from "../routing/codes";
import { IconLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { HomeLink } from "../routing/Trouble";
import { ControlButton } from "./ControlButton";
import { usable, type Acting } from "./controls";
import { DeleteTable } from "./DeleteTable";
import { Provenance } from "./Provenance";

interface TableMenuProps extends Acting {
  /** Further items. */
  children?: ComponentChildren;
}

/** The people at the table, and all that can be done to it. Its button shows if anyone is away. */
export function TableMenu(props: TableMenuProps) {
  const [isOpen, setOpen] = useState(false);
  const { code, seats, status } = props.view.table;
  const connected = useContext(ConnectedContext);
  const close = () => setOpen(false);
  const away = seats
    .filter((seat) => status !== "finished" && isAway(seat, connected))
    .map(({ name }) => isolated(name));
  return (
    <>
      <IconButton
        icon="menu"
        label={text.menu.open}
        aria-description={away.length ? text.menu.away(away) : undefined}
        onClick={() => setOpen(true)}
      >
        {away.length > 0 && (
          <span class="away-badge">
            <Icon name="moon" />
          </span>
        )}
      </IconButton>
      {isOpen && (
        <Sheet
          title={isWatchId(code) ? audience.link.table : text.menu.title(code)}
          onClose={close}
        >
          <Items {...props} close={close} />
        </Sheet>
      )}
    </>
  );
}

function Items({ view, act, children, close }: TableMenuProps & { close: () => void }) {
  const { code, status } = view.table;
  // What these bring about shows on the table, which the menu would hide.
  const actAndClose: Act = (offer, values) => {
    close();
    return act(offer, values);
  };
  const abandon = usable({ view, act: actAndClose }, "abandon");
  return (
    <>
      {!view.you && <p>{text.menu.watching}</p>}
      <Provenance table={view.table} />
      <SeatList
        view={view}
        controls={(seat, place) => <SeatActions {...{ view, act, seat, place }} onDone={close} />}
      />
      {children}
      {!view.you && status === "playing" && !isWatchId(code) && (
        <TakeASeat view={view} onAsked={close} />
      )}
      <div class="choices menu-items">
        <ControlButton view={view} act={actAndClose} name="pause" icon="pause">
          {text.menu.pause}
        </ControlButton>
        {abandon && (
          <ConfirmButton
            icon="flag"
            label={text.menu.abandon}
            title={text.menu.abandonTitle}
            confirm={text.menu.abandonConfirm}
            onConfirm={abandon}
          >
            {text.menu.abandonWarning}
          </ConfirmButton>
        )}
        {status === "playing" && (
          <IconLink icon="play" to={pagePath(code, "replay")}>
            {text.menu.lookBack}
          </IconLink>
        )}
        <IconLink icon="tv" to={pagePath(code, "tv")}>
          {text.menu.tv}
        </IconLink>
      </div>
      <ClubLink code={code} />
      <SoundSwitch />
      <LanguageChoice />
      {view.you && <AlertSettings />}
      <Invite code={code} />
      <WatchLink view={view} />
      {status !== "lobby" && <p class="soft">{text.menu.watchers}</p>}
      <Locking view={view} act={act} />
      <ControlButton view={view} act={act} name="mute_spectators" icon="mute">
        {text.menu.muteSpectators}
      </ControlButton>
      <ControlButton view={view} act={act} name="unmute_spectators" icon="voice">
        {text.menu.unmuteSpectators}
      </ControlButton>
      <Listing view={view} act={act} />
      <HomeLink />
      <DeleteTable code={code} view={view} />
    </>
  );
}
