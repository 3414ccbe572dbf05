import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../kit/Button";
import { DetailsContext } from "../../kit/details";
import { Drafts, DraftsContext } from "../../kit/drafts";
import type { Act } from "../../kit/game";
import { spendTap } from "../../kit/input/doubleTap";
import { HintContext, SeldomContext } from "../../kit/learning/hint";
import { UnreadContext } from "../../kit/learning/lessons";
import { ShowingContext } from "../../kit/showing";
import { ChromeContext, Stages, type Chrome } from "../../kit/Stage";
import { text } from "../../kit/text";
import { toast } from "../../kit/Toast";
import type { Connection } from "../../protocol/connection";
import { fill } from "../../protocol/offers";
import { stored } from "../../protocol/storage";
import type { View } from "../../protocol/types";
import { Audience } from "../audience/Audience";
import { useAudienceFollows } from "../audience/following";
import { Watchers } from "../audience/Watchers";
import { Banks } from "../clock/Banks";
import { Countdown } from "../clock/Countdown";
import { useCoach } from "../learning/coach";
import { useHints } from "../learning/hints";
import { LinkStatus } from "../link/LinkStatus";
import { text as linkText } from "../link/text";
import { Notices } from "../notices/Notices";
import { useAnnouncements } from "../notices/useAnnouncements";
import { useTakeASeat } from "../people/AskForSeat";
import { seatKey } from "../people/seats";
import { Afterword } from "../play/Afterword";
import { useChangedOffers } from "../play/changedOffers";
import { HowToPlay } from "../play/GameArt";
import { Undo } from "../play/Undo";
import { Talk } from "../talk/Talk";
import { TableMenu } from "./TableMenu";
import { WayBack } from "./WayBack";

const PLAYED = { mode: "played" } as const;
const WATCHED = { mode: "watched" } as const;

interface TableFrameProps {
  connection: Connection;
  view: View;
  token: string | undefined;
  /** A spectator who came to play. */
  isNewcomer: boolean;
  sharing?: { notice: ComponentChildren; menuItem: ComponentChildren };
  onStepBack: () => void;
  children: (act: Act) => ComponentChildren;
}

/** What every screen at a table shares: its drafts, menu, talk, clock, notices and undo. */
export function TableFrame(props: TableFrameProps) {
  const { connection, view, token, isNewcomer, sharing, onStepBack, children } = props;
  const { code, game, status } = view.table;
  const isSeated = view.you !== null;
  const drafts = useMemo(() => new Drafts(stored(`${seatKey(code, token)}drafts`)), [code, token]);
  useAnnouncements(connection);
  useAudienceFollows(view.table);
  const hint = useHints(view, token);
  const coach = useCoach(view, hint);
  const takeASeat = useTakeASeat(view);
  const isMoving = () =>
    connection.outbox.commands.value.some(({ action }) => action.prompt !== undefined);

  const hasJustChanged = useChangedOffers(view.you?.offers ?? []);

  const act: Act = async (offer, values) => {
    if (hasJustChanged(offer)) {
      toast(linkText.offerChanged);
      return false;
    }
    const isDoubleTap = offer.prompt !== undefined && isMoving();
    if (offer.prompt !== undefined) spendTap();
    return !isDoubleTap && connection.act(fill(offer, values));
  };

  const exits = {
    lobby: undefined,
    playing: !isSeated && (
      <div class="onlooking">
        <Button icon="stepBack" onClick={onStepBack}>
          {text.watch.stepBack}
        </Button>
        {isNewcomer && takeASeat.button}
      </div>
    ),
    finished: <Afterword view={view} />,
  };
  const chrome: Chrome = {
    menu: (
      <>
        {view.table.fork && <WayBack code={code} />}
        <TableMenu view={view} act={act}>
          {sharing?.menuItem}
        </TableMenu>
      </>
    ),
    feed: !(isNewcomer && status === "lobby") && <Talk connection={connection} view={view} />,
    help: (
      <>
        <Watchers connection={connection} />
        <Countdown connection={connection} view={view} />
        {hint.button}
        <HowToPlay game={game} compact />
      </>
    ),
    banner: (
      <>
        <Banks connection={connection} view={view} />
        <LinkStatus connection={connection} />
      </>
    ),
    notices: (
      <Notices view={view} act={act}>
        {sharing?.notice}
        {coach.notice ?? hint.notice}
        <Audience connection={connection} view={view} />
      </Notices>
    ),
    undo: <Undo view={view} act={act} />,
    exit: exits[status],
    sending: isMoving(),
  };
  return (
    <ShowingContext.Provider value={isSeated ? PLAYED : WATCHED}>
      <DraftsContext.Provider value={drafts}>
        <ChromeContext.Provider value={chrome}>
          <HintContext.Provider value={hint.action}>
            <UnreadContext.Provider value={hint.action ? [] : coach.unread}>
              <SeldomContext.Provider value={hint.tellSeldom}>
                <DetailsContext.Provider value={connection}>
                  <Stages>{children(act)}</Stages>
                </DetailsContext.Provider>
              </SeldomContext.Provider>
            </UnreadContext.Provider>
          </HintContext.Provider>
          {coach.sheet}
          {!isSeated && status === "playing" && takeASeat.sheets}
        </ChromeContext.Provider>
      </DraftsContext.Provider>
    </ShowingContext.Provider>
  );
}
