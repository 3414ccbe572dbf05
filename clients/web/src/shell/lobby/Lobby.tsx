import { useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { Choices } from "../../kit/fields";
import { nameOf } from "../../kit/Seat";
import { Confirm } from "../../kit/Sheet";
import { LanguageChoice } from "../../kit/LanguageChoice";
import { ActionBar, MainAction, Stage, Status } from "../../kit/Stage";
import { text } from "../../kit/text";
import { isolated } from "../../kit/wording";
import { optionsOf } from "../../protocol/offers";
import type { GameInfo, SeatInfo, TableView } from "../../protocol/types";
import { WatchLink } from "../audience/WatchLink";
import { ClockChoice } from "../clock/ClockChoice";
import { ClubNote } from "../clubs/ClubNote";
import { AddPlayer } from "../people/AddPlayer";
import { SeatActions } from "../people/SeatActions";
import { SeatList } from "../people/SeatList";
import { HowToPlay } from "../play/GameArt";
import { isWatchId } from "../routing/codes";
import { IconLink, PageLink } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { control, type Acting } from "../table/controls";
import { Provenance } from "../table/Provenance";
import { BotLevels, HintChoice } from "./BotChoices";
import { Invite } from "./Invite";
import { Listing } from "./Listing";
import { Locking } from "./Locking";
import { PackChoice } from "./PackChoice";
import { UndoChoice } from "./UndoChoice";
import { isFull, seatsMissing } from "./seatRange";

export function Lobby({
  view,
  game,
  title,
  token,
  act,
}: Acting & { game: GameInfo | undefined; title: string; token: string | undefined }) {
  const { table, you } = view;
  const [isStarting, setStarting] = useState(false);
  const isHost = you !== null && you.seat === table.host;
  const missing = seatsMissing(table, game);
  const [start, addBot] = [control(view, "start"), control(view, "add_bot")];
  const whyNoRoom = table.locked ? text.lobby.locked : isFull(table, game) && text.lobby.full;
  const note = seatingNote(table, game);

  const hostLine = missing ? text.lobby.hostNeeds(missing) : text.lobby.ready;
  const guestLine =
    missing || table.host === null
      ? text.lobby.needs(missing)
      : text.lobby.waitingForHost(nameOf(table, table.host));
  const begin = async () => {
    if (!start || isStarting) return;
    setStarting(true);
    setStarting(await act(start));
  };

  return (
    <Stage heading={title} scene="lobby">
      <Status mine={isHost}>{isHost ? hostLine : guestLine}</Status>
      <div class="page wide lobby">
        <Invite code={table.code} />
        <div class="stack">
          <Provenance table={table} />
          <h2>{game && !game.draws_turn_order ? text.lobby.seats : text.lobby.seatsInAnyOrder}</h2>
          {note && <p class="soft">{note}</p>}
          <SeatList
            view={view}
            missing={missing}
            controls={(seat, place) => (
              <SeatControls view={view} act={act} seat={seat} place={place} />
            )}
          />
          <ClubNote code={table.code} isHost={isHost} />
          {you && <AddPlayer table={table} blocked={whyNoRoom} />}
          <BotLevels view={view} act={act} />
          {game && <ClockChoice view={view} act={act} game={game} />}
          {game && !table.fork?.names.length && <Options view={view} act={act} game={game} />}
          {game && !table.fork?.names.length && (
            <PackChoice table={table} game={game} token={isHost ? token : undefined} />
          )}
          <HintChoice view={view} act={act} />
          <UndoChoice view={view} act={act} />
          <HowToPlay game={table.game} />
          <IconLink icon="tv" to={pagePath(table.code, "tv")}>
            {text.menu.tv}
          </IconLink>
          <WatchLink view={view} />
          <Locking view={view} act={act} />
          <Listing view={view} act={act} />
          <LanguageChoice />
        </div>
      </div>
      {!you && !whyNoRoom && !isWatchId(table.code) && (
        <ActionBar>
          <PageLink to={tablePath(table.code)} class="button main">
            {text.join.title}
          </PageLink>
        </ActionBar>
      )}
      {isHost && (
        <ActionBar>
          {addBot && (
            <Button icon="plus" onClick={() => act(addBot)}>
              {text.lobby.addBot}
            </Button>
          )}
          <MainAction blocked={!start && hostLine} onClick={begin}>
            {text.lobby.start}
          </MainAction>
        </ActionBar>
      )}
    </Stage>
  );
}

/** What the list of seats cannot show. A fork after the deal keeps its players and their order. */
function seatingNote({ seats, fork }: TableView, game: GameInfo | undefined) {
  if (!game || fork?.names.length) return undefined;
  if (seats.length === 1 && game.solo_summary) return game.solo_summary;
  return game.draws_turn_order && text.lobby.orderIsDrawn;
}

function SeatControls({ view, act, seat, place }: Acting & { seat: SeatInfo; place: number }) {
  const [isAsking, setAsking] = useState(false);
  const [move, remove] = [control(view, "move_seat"), control(view, "remove_seat")];
  const { player } = seat;
  const name = isolated(seat.name);
  const removeNow = () => remove && act(remove, { player });
  return (
    <>
      {move && place > 0 && (
        <IconButton
          icon="up"
          label={text.lobby.earlier(name)}
          onClick={() => act(move, { player, to: place - 1 })}
        />
      )}
      {optionsOf(remove?.choose.player).includes(player) && (
        <IconButton
          icon="close"
          label={text.lobby.remove(name)}
          onClick={seat.bot ? removeNow : () => setAsking(true)}
        />
      )}
      <SeatActions view={view} act={act} seat={seat} place={place} />
      {isAsking && (
        <Confirm
          title={text.lobby.removeTitle(name)}
          confirm={text.lobby.removeConfirm}
          onConfirm={removeNow}
          onClose={() => setAsking(false)}
        >
          <p>{text.lobby.removeWarning}</p>
        </Confirm>
      )}
    </>
  );
}

function Options({ view, act, game }: Acting & { game: GameInfo }) {
  const set = control(view, "set_option");
  return (
    <>
      {Object.entries(game.options).map(([option, { label, labels, ...info }]) => {
        // Hints, which are on or off, and the bots' levels have controls of their own.
        const one = info.one?.filter((value) => typeof value !== "boolean") ?? [];
        return (
          one.length > 0 &&
          option !== "bot_level" && (
            <Choices
              key={option}
              label={label}
              options={one}
              chosen={one.filter((value) => value === view.table.options[option])}
              show={(value) => labels?.[one.indexOf(value)] ?? value}
              blocked={() => !set && text.lobby.hostDecides}
              onTap={(value) => set && act(set, { option, value })}
            />
          )
        );
      })}
    </>
  );
}
