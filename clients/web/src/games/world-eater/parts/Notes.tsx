import type { ComponentChildren } from "preact";
import { useDetails } from "../../../kit/details";
import { Icon } from "../../../kit/Icon";
import { GlobePicture } from "../art/Globe";
import { Sign } from "../art/Sign";
import { Portrait } from "../art/Token";
import { useBattle } from "../battle";
import { conditionsOf } from "../conditions";
import { PlanetDetails, PlayableDetails, UnitDetails } from "../sheets/Details";
import { text } from "../text";
import type { SeatDetails } from "../view.generated";
import { Stats } from "./Card";
import { Explained } from "./Explained";

interface NoteProps {
  title: string;
  picture?: ComponentChildren;
  details: ComponentChildren;
  children: ComponentChildren;
}

/** A few lines under the board about the thing in hand. A tap opens its whole card. */
export function Note({ title, picture, details, children }: NoteProps) {
  return (
    <div class="we-note">
      {picture}
      <div class="grow">{children}</div>
      <Explained class="read" aria-label={text.card.read(title)} title={title} details={details}>
        <Icon name="next" />
      </Explained>
    </div>
  );
}

export function UnitNote({ id }: { id: string }) {
  const battle = useBattle();
  const [face, unit] = [battle.face(id), battle.unit(id)];
  const conditions = unit
    ? conditionsOf(unit).map((name) => `${text.conditions[name](unit)}.`)
    : [];
  return (
    <Note title={face.name} picture={<Portrait face={face} />} details={<UnitDetails id={id} />}>
      <p class="brief">
        <b>{face.name}</b> <span class="soft">{face.role}</span>
      </p>
      <Stats face={face} unit={unit} />
      <p class="brief soft">{[...conditions, face.text].join(" ")}</p>
    </Note>
  );
}

/** A card in hand outside my turn: as it is printed, with the server's reason why it must wait. */
export function WaitingCardNote({ id }: { id: string }) {
  const { view, playable } = useBattle();
  const { name, text: printed } = playable(id);
  const reason = useDetails<SeatDetails>(view).cards?.find(({ card }) => card === id)?.why_not;
  return (
    <Note title={name} details={<PlayableDetails card={{ card: id }} />}>
      <p>{printed}</p>
      {reason && <Warning>{reason}</Warning>}
    </Note>
  );
}

export function PlanetNote({ id }: { id: string }) {
  const { planet, game, unitsOn, unit, mastermind } = useBattle();
  const { name, terrain, text: penalty } = planet(id);
  const antagonists = unitsOn(id).filter(({ rank }) => rank === "antagonist").length;
  const parties = [
    game.guard_planet === id && text.map.guard,
    unit(mastermind.id)?.planet === id && mastermind.name,
    antagonists > 0 && text.map.antagonists(antagonists),
  ].filter((party) => party !== false);
  return (
    <Note
      title={name}
      picture={<GlobePicture terrain={terrain} />}
      details={<PlanetDetails id={id} />}
    >
      <p>
        <b>{name}</b> <span class="soft">{text.terrains[terrain]}</span>
      </p>
      <p>
        {penalty} {text.map.left(game.planets[id]?.artifacts.length ?? 0)}{" "}
        {text.map.present(parties)}
      </p>
    </Note>
  );
}

export function Warning({ children }: { children: ComponentChildren }) {
  return (
    <p class="we-warning" role="alert">
      <Sign name="warning" />
      <span>{children}</span>
    </p>
  );
}
