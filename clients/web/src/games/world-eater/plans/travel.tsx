import { Button } from "../../../kit/Button";
import { SeatName } from "../../../kit/Seat";
import { MainAction } from "../../../kit/Stage";
import { fieldsAfter } from "../../../protocol/offers";
import { UnitCard } from "../parts/Card";
import { Cancel } from "../parts/Deeds";
import { PlanetNote } from "../parts/Notes";
import { Meter } from "../parts/Roster";
import { text } from "../text";
import type { VoteView } from "../view.generated";
import { idsIn, squaresIn, type ChoiceOf, type Desk, type Plan, type TurnDesk } from "./plan";
import { refuse } from "./reasons";
import { placingMarks } from "./walk";

export function travelPlan(desk: TurnDesk, choice: ChoiceOf<"travel">): Plan {
  const { battle, actor, choose, cancel } = desk;
  const { game } = battle;
  const open = idsIn(battle.offer("travel")?.choose.planet);
  const planet = choice.planet ?? game.travel.next_planet ?? open[0] ?? actor.planet;
  const isAlone = game.protagonists.every(({ seat, alive }) => !alive || seat === actor.seat);
  const go = () => battle.send("travel", { planet });
  const onPlanet = (tapped: string) => {
    if (tapped === choice.planet) go();
    else if (open.includes(tapped)) choose({ kind: "travel", planet: tapped });
    else refuse(battle, "travel", tapped);
  };
  return {
    scene: "travel",
    status: text.travel.status,
    course: { from: actor.planet, open, chosen: planet, onPlanet },
    note: <PlanetNote id={planet} />,
    actions: (
      <>
        <Cancel onClick={cancel} />
        <MainAction move={{ type: "travel", planet }} onClick={go}>
          {(isAlone ? text.travel.go : text.travel.propose)(battle.planet(planet).name)}
        </MainAction>
      </>
    ),
  };
}

/** The mastermind chooses a planet on the star map, and then a square of its edge. */
export function flyPlan(desk: TurnDesk, { planet, to }: ChoiceOf<"fly">): Plan {
  const { battle, actor, choose, cancel } = desk;
  const planets = battle.offer("fly")?.choose.planet;
  if (planet === undefined) {
    const open = idsIn(planets);
    const onPlanet = (tapped: string) =>
      open.includes(tapped)
        ? choose({ kind: "fly", planet: tapped })
        : refuse(battle, "fly", tapped);
    return {
      scene: "fly",
      status: text.travel.status,
      course: { from: actor.planet, open, onPlanet },
      actions: <Cancel onClick={cancel} />,
    };
  }
  const land = () => battle.send("fly", { planet, to });
  return {
    scene: "land",
    status: text.travel.land(battle.planet(planet).name),
    planet,
    note: <PlanetNote id={planet} />,
    marks: placingMarks({
      unit: actor.id,
      squares: squaresIn(fieldsAfter(planets, planet).to),
      chosen: to,
      onChoose: (square) => choose({ kind: "fly", planet, to: square }),
      onConfirm: land,
      onRefuse: (square) => refuse(battle, "land", square),
    }),
    actions: (
      <>
        <Cancel onClick={() => choose({ kind: "fly" })} />
        <MainAction
          blocked={to === undefined && text.board.notLit}
          move={{ type: "fly", planet, to }}
          onClick={land}
        >
          {text.travel.landHere}
        </MainAction>
      </>
    ),
  };
}

export function votePlan({ battle }: Desk, vote: VoteView, look: (planet: string) => void): Plan {
  const { game, table, send, isMine } = battle;
  const { name } = battle.planet(vote.planet);
  const stance = (seat: number) =>
    vote.go.includes(seat) ? "go" : vote.stay.includes(seat) ? "stay" : "undecided";
  return {
    scene: "vote",
    status: isMine
      ? text.travel.voteStatus(battle.player(vote.proposer), name)
      : text.travel.voteWaiting(battle.awaited, name),
    course: { from: game.guard_planet, open: [vote.planet], chosen: vote.planet, onPlanet: look },
    note: (
      <>
        <ul class="we-votes">
          {vote.voters.map((seat) => (
            <li key={seat} class={stance(seat)}>
              {text.travel.votes[stance(seat)](<SeatName seat={table.seats[seat]} />)}
            </li>
          ))}
        </ul>
        <PlanetNote id={vote.planet} />
      </>
    ),
    actions: isMine ? (
      <>
        <Button move={{ type: "stay" }} onClick={() => send("stay")}>
          {text.travel.stay}
        </Button>
        <MainAction move={{ type: "go" }} onClick={() => send("go")}>
          {text.travel.agree}
        </MainAction>
      </>
    ) : undefined,
  };
}

/** The auxiliary that a new planet offers. */
export function recruitPlan({ battle }: Desk, card: string): Plan {
  const { game, send, isMine } = battle;
  const { name, population } = battle.face(card);
  const { guard, guard_cap } = game.population;
  return {
    scene: "recruit",
    status: isMine
      ? text.recruit.status(name)
      : text.recruit.waiting(battle.awaited[0] ?? "", name),
    overlay: (
      <div class="we-spotlight" tabIndex={0}>
        <UnitCard id={card} />
      </div>
    ),
    note: (
      <p class="we-note we-population">
        {text.recruit.room(guard + population, guard_cap)}
        <Meter value={guard + population} most={guard_cap} />
      </p>
    ),
    actions: isMine ? (
      <>
        <Button move={{ type: "decline" }} onClick={() => send("decline")}>
          {text.recruit.decline}
        </Button>
        <MainAction move={{ type: "recruit" }} onClick={() => send("recruit")}>
          {text.summon.confirm(name)}
        </MainAction>
      </>
    ) : undefined,
  };
}
