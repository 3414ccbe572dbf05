import { known, screenContext } from "../../kit/context";
import type { ScreenProps } from "../../kit/game";
import { whyIdle } from "../../kit/reasons";
import { isolated } from "../../kit/wording";
import { findOffer } from "../../protocol/offers";
import { chartOf } from "./map/chart";
import { eventsIn } from "./news";
import type { Faces, PublicView, SeatView } from "./view.generated";

export type Props = ScreenProps<PublicView, SeatView, unknown, Faces>;

/** The props, arranged for the screens to read. */
export function readWorld({ view, faces, news, act }: Props) {
  const { game, table } = view;
  const you = view.you?.game;
  const map = known(faces.maps[game.map]);
  const peoples = game.peoples.map((people, index) => {
    const seat = known(table.seats[people.seat]);
    const borrowed = seat.colour === "blue" ? "red" : "blue";
    return {
      ...people,
      index,
      name: game.solo ? known(map.continents[index]).name : isolated(seat.name),
      colour: index === people.seat ? seat.colour : borrowed,
      isMine: people.seat === view.you?.seat,
      isAwaited: table.waiting.includes(people.seat) && (game.acting ?? index) === index,
    };
  });
  const own = you?.peoples.find(({ people }) => people === you.people);
  const chart = chartOf(map, view.you?.seat ?? 0);
  const idle = view.you?.offers.length === 0 ? whyIdle(table, you?.idle) : undefined;
  return {
    view,
    game,
    you,
    faces,
    chart,
    peoples,
    act,
    events: eventsIn(news),
    /** The people that I am playing now, with its secrets. */
    me: own && { ...known(peoples[own.people]), ...own },
    /** Changes with each question that I am asked, and is 0 while there is none. */
    prompt: view.you?.offers.length ? (view.you.offers[0]?.prompt ?? 0) + 1 : 0,
    offer: (type: string) => findOffer(view.you?.offers, type),
    /** Why I can do nothing, while I am seated and not asked. */
    idle,
    people: (index: number) => known(peoples[index]),
    card: (id: string) => known(faces.cards[id]),
    land: (id: string) => known(chart.lands[id]),
    region: (id: string) => known(game.regions[id]),
    awaited: peoples.filter((people) => people.isAwaited).map((people) => people.name),
  };
}

export type World = ReturnType<typeof readWorld>;
export type People = World["peoples"][number];
export type Me = NonNullable<World["me"]>;

export const [WorldContext, useWorld] = screenContext<World>();
