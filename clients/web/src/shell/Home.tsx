import { useState } from "preact/hooks";
import { Button, IconButton } from "../kit/Button";
import { SeatMark } from "../kit/Seat";
import { Confirm } from "../kit/Sheet";
import { Stage } from "../kit/Stage";
import { text } from "../kit/text";
import { toast } from "../kit/Toast";
import { isolated } from "../kit/wording";
import { createTable } from "../protocol/http";
import type { GameInfo } from "../protocol/types";
import { CodeForm } from "./CodeForm";
import { Cover } from "./GameArt";
import { hasCover } from "./gameModules";
import icon from "./icon.svg";
import { explain, useGames } from "./loading";
import { navigate, PageLink } from "./navigation";
import { tablePath } from "./routes";
import { claims, forgetSeat, type Claim } from "./seats";
import { useTitle } from "./useTitle";

export function Home() {
  const { value: games, error } = useGames();
  const illustratedFirst = [...(games ?? [])].sort(
    (a, b) => Number(hasCover(b.id)) - Number(hasCover(a.id)),
  );
  useTitle();
  const brand = (
    <span class="brand">
      <img src={icon} alt="" />
      {text.product}
    </span>
  );
  return (
    <Stage theme="home" heading={brand}>
      <div class="page wide stack">
        <p class="tagline">{text.home.tagline}</p>
        <CodeForm />
        {claims.value.length > 0 && (
          <section class="stack">
            <h2>{text.home.yourTables}</h2>
            <ul class="tiles recent">
              {claims.value.map((claim) => (
                <YourTable
                  key={claim.code}
                  claim={claim}
                  game={games?.find((game) => game.id === claim.game)}
                />
              ))}
            </ul>
          </section>
        )}
        <h2>{text.home.games}</h2>
        {!games && <p class="soft">{error ? text.stillTrying : text.loading}</p>}
        <ul class="tiles">
          {illustratedFirst.map((game) => (
            <GameTile key={game.id} game={game} />
          ))}
        </ul>
      </div>
    </Stage>
  );
}

function GameTile({ game }: { game: GameInfo }) {
  const [isCreating, setCreating] = useState(false);
  const create = async () => {
    setCreating(true);
    try {
      navigate(tablePath((await createTable({ game: game.id })).code));
    } catch (error) {
      toast(explain(error));
      setCreating(false);
    }
  };
  return (
    <li class="game-tile">
      <Cover game={game.id} />
      <div class="stack grow">
        <div class="row">
          <h3 class="grow">{game.title}</h3>
          <span class="tag">{text.home.players(game.seats.min, game.seats.max)}</span>
        </div>
        <p class="soft grow">{game.summary}</p>
        <Button
          look="main"
          aria-label={text.home.createFor(game.title)}
          disabled={isCreating}
          onClick={create}
        >
          {text.home.create}
        </Button>
      </div>
    </li>
  );
}

function YourTable({ claim, game }: { claim: Claim; game: GameInfo | undefined }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <li class="panel row">
      <PageLink to={tablePath(claim.code)} class="row grow">
        <SeatMark colour={claim.colour} />
        <span>
          <b>{game?.title}</b>
          <small class="soft">{text.home.returnAs(isolated(claim.name), claim.code)}</small>
        </span>
      </PageLink>
      <IconButton
        icon="close"
        label={text.home.forget(claim.code)}
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <Confirm
          title={text.home.forgetTitle}
          confirm={text.home.forgetConfirm}
          onConfirm={() => forgetSeat(claim.code)}
          onClose={() => setAsking(false)}
        >
          <p>{text.home.forgetWarning}</p>
        </Confirm>
      )}
    </li>
  );
}
