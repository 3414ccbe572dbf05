import { known, screenContext } from "../../kit/context";
import type { Act, ScreenProps } from "../../kit/game";
import { whyIdle } from "../../kit/reasons";
import { awaitedNames, nameOf } from "../../kit/Seat";
import { findOffer } from "../../protocol/offers";
import type { Values } from "../../protocol/types";
import type { Happening } from "./happenings";
import type { Faces, PublicView, SeatDetails, SeatView, UnitView } from "./view.generated";

export type Props = ScreenProps<PublicView, SeatView, unknown, Faces>;
export type Unit = UnitView & { id: string };

export const isGuard = ({ rank }: Pick<UnitView, "rank">) =>
  rank === "protagonist" || rank === "auxiliary";

/** The screen's props, with the look-ups that its parts share. */
export function readBattle(
  { view, faces, news }: Props,
  act: Act,
  askForDetails: () => Promise<Partial<SeatDetails>> = () => Promise.resolve({}),
) {
  const { table, game, you } = view;
  const units: Unit[] = Object.entries(game.units).map(([id, unit]) => ({ ...unit, id }));
  const unit = (id: string | undefined) => units.find((other) => other.id === id);
  const offer = (type: string) => findOffer(you?.offers, type);
  const mastermind = Object.values(faces.units).find(({ rank }) => rank === "mastermind");
  const idle = you?.offers.length === 0 ? whyIdle(table, you.game.idle) : undefined;
  return {
    view,
    table,
    game,
    you,
    faces,
    news: news.filter(({ type }) => !type.startsWith("table.")) as readonly Happening[],
    units,
    unit,
    offer,
    /** What each card in my hand would do. There are none outside my turn. */
    cards: you?.game.cards ?? [],
    active: unit(game.turn?.unit),
    isMine: (you?.offers.length ?? 0) > 0,
    quest: known(faces.quests[game.quest], game.quest),
    mastermind: known(mastermind, "mastermind"),
    awaited: awaitedNames(table),
    player: (seat: number) => nameOf(table, seat),
    face: (id: string) => known(faces.units[id], id),
    planet: (id: string) => known(faces.planets[id], id),
    artifact: (id: string) => known(faces.artifacts[id], id),
    playable: (id: string) => known(faces.attacks[id] ?? faces.magic[id], id),
    unitsOn: (planet: string) => units.filter((other) => other.planet === planet),
    /** Why the active unit lacks an offer. Undefined if its kind can never have it. */
    barred: (type: string) => you?.game.barred?.[type],
    /** Why I can do nothing, while I am seated and not asked. */
    idle,
    askForDetails,
    /** Answers an offer, for the active unit unless `values` name another. */
    send: (type: string, values: Values = {}) => {
      const offered = offer(type);
      if (offered) void act(offered, { unit: game.turn?.unit, ...values });
    },
  };
}

export type Battle = ReturnType<typeof readBattle>;

export const [BattleContext, useBattle] = screenContext<Battle>();
