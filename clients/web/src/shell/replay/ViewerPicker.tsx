import { Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { SeatMark, SeatName } from "../../kit/Seat";
import { WithSheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import { isolated } from "../../kit/wording";
import type { TableView, View } from "../../protocol/types";
import { text } from "./text";

/** Why this viewer cannot look through `seat`'s eyes. */
export function whyHidden({ table, you }: View, seat: number): string | false {
  if (!table.seats[seat]) return text.eyes.noSeat;
  return table.status !== "finished" && seat !== you?.seat && text.eyes.secret;
}

interface ViewerPickerProps {
  /** The table as it is now. */
  view: View;
  /** The table at the record shown. Before a fork, other people have its seats. */
  then: TableView | undefined;
  seat: number | undefined;
  onPick: (seat: number | "public") => void;
}

export function ViewerPicker({ view, then, seat, onPick }: ViewerPickerProps) {
  const { seats } = then && then.status !== "lobby" ? then : view.table;
  const chosen = seat === undefined ? undefined : seats[seat];
  const heirOf = (place: number) => {
    const heir = view.table.seats[place];
    return heir?.player !== seats[place]?.player && heir?.name;
  };
  const name = chosen?.name ?? text.eyes.public;
  const opener = (open: () => void) => (
    <Tappable class="icon-button eyes" aria-label={text.eyes.open(name)} onClick={open}>
      {chosen ? <SeatMark colour={chosen.colour} /> : <Icon name="eye" />}
      <bdi translate={false}>{name}</bdi>
    </Tappable>
  );
  return (
    <WithSheet title={text.eyes.title} opener={opener}>
      <form method="dialog" class="picks">
        <Tappable type="submit" aria-current={!chosen} onClick={() => onPick("public")}>
          <Icon name="eye" />
          <b>{text.eyes.public}</b> <small class="soft">{text.eyes.publicHelp}</small>
        </Tappable>
        {seats.map((each, place) => (
          <Tappable
            key={each.player}
            type="submit"
            aria-current={each === chosen}
            blocked={whyHidden(view, place)}
            onClick={() => onPick(place)}
          >
            <SeatName seat={each} />
            <Sitter heir={heirOf(place)} isMine={place === view.you?.seat} />
          </Tappable>
        ))}
      </form>
      {view.table.status !== "finished" && <p class="soft">{text.eyes.secret}</p>}
    </WithSheet>
  );
}

function Sitter({ heir, isMine }: { heir: string | false | undefined; isMine: boolean }) {
  if (heir) return <small class="soft">{text.eyes.takenOver(isolated(heir))}</small>;
  return isMine ? <span class="tag">{shared.seat.you}</span> : null;
}
