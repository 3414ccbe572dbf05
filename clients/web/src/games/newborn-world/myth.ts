import { screenContext } from "../../kit/context";
import type { ScreenProps } from "../../kit/game";
import { whyIdle } from "../../kit/reasons";
import { awaitedNames, nameOf } from "../../kit/Seat";
import { findOffer } from "../../protocol/offers";
import type { Faces, Lore, Pack, Power } from "./lore";
import type { PublicView, SeatView } from "./view.generated";

export type Props = ScreenProps<PublicView, SeatView, Pack, Faces>;

/** The screen's props, with the look-ups that its parts share. */
export function readMyth({ view, faces, news, act }: Props, lore: Lore) {
  const { table, game, you } = view;
  const agenda = you && lore.agenda(you.game.agenda);
  return {
    table,
    game,
    you,
    news,
    act,
    lore,
    agenda,
    event: lore.event(game.event),
    awaited: awaitedNames(table),
    name: (seat: number | null) => (seat === null ? "" : nameOf(table, seat)),
    offer: (type: string) => findOffer(you?.offers, type),
    /** Why I can do nothing now. */
    idle: whyIdle(table, you?.game.idle),
    /** Why I cannot use a card, a story, a change or a move, if I cannot. */
    barred: (thing: string) => you?.game.barred[thing],
    titleOf: (power: Power) => faces.titles[power.id] ?? "",
    isMine: (god: string) => agenda?.gods.includes(god) ?? false,
    hasRisen: (god: string) => game.chronicle.some((chapter) => chapter.god === god),
  };
}

export type Myth = ReturnType<typeof readMyth>;

export const [MythContext, useMyth] = screenContext<Myth>();
