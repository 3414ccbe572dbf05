import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { LanguageChoice } from "../../kit/LanguageChoice";
import { Stage } from "../../kit/Stage";
import { text } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { createTable } from "../../protocol/http";
import type { GameInfo } from "../../protocol/types";
import { homeText as clubs } from "../clubs/homeText";
import { hasCourse, hasCover } from "../gameModules";
import icon from "../icon.svg";
import { explain, useGames, useLoaded, whyWaiting } from "../loading";
import { claims } from "../people/seats";
import { useAttempts } from "../people/useAttempts";
import { Cover } from "../play/GameArt";
import { canHaveProfiles, knownProfiles, profiles } from "../profile/profiles";
import { SignInLink } from "../profile/SignInLink";
import { CodeForm } from "../routing/CodeForm";
import { IconLink, navigate } from "../routing/navigation";
import { clubPath, tablePath } from "../routing/routes";
import { useTitle } from "../routing/useTitle";
import { Awaited } from "./Awaited";
import { ImportGame } from "./ImportGame";
import { imports } from "./imports";
import { ListedTables } from "./ListedTables";

/** The longest that the games stay hidden while the lists above them load. */
const PATIENCE_MS = 1500;

const loadYourTables = () => import("./YourTables");

/** A first-time visitor has no tables, and so need not fetch their code. */
function YourTablesOnNeed({ foot }: { foot: Element | null }) {
  const { value } = useLoaded("page", "your tables", loadYourTables);
  return value && foot ? <value.YourTables foot={foot} /> : <Awaited />;
}

const loadYourClubs = () => import("../clubs/YourClubs");

function YourClubsOnNeed() {
  const { value } = useLoaded("page", "your clubs", loadYourClubs);
  return value ? <value.YourClubs /> : <Awaited />;
}

export function Home() {
  const { value: games, error } = useGames();
  const illustratedFirst = [...(games ?? [])].sort(
    (a, b) => Number(hasCover(b.id)) - Number(hasCover(a.id)),
  );
  const [foot, setFoot] = useState<Element | null>(null);
  const hasTables = [profiles, claims, imports].some(({ value }) => value.length > 0);
  const [isPatient, setPatient] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setPatient(false), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  useTitle();
  useAttempts("profiles", async () => {
    await knownProfiles();
  });
  const brand = (
    <span class="brand">
      <img src={icon} alt="" />
      {text.product}
    </span>
  );
  const profile = canHaveProfiles && (
    <IconButton icon="person" label={text.home.profile} onClick={() => navigate("/profile")} />
  );
  return (
    <Stage theme="home" heading={brand} tools={profile}>
      <div class="page wide stack" data-patient={isPatient || undefined}>
        <p class="tagline">{text.home.tagline}</p>
        <CodeForm />
        <SignInLink />
        {hasTables && <YourTablesOnNeed foot={foot} />}
        {profiles.value.length > 0 && <YourClubsOnNeed />}
        <ListedTables />
        <h2>{text.home.games}</h2>
        {!games && <p class="soft">{whyWaiting(error)}</p>}
        <ul class="tiles">
          {illustratedFirst.map((game) => (
            <GameTile key={game.id} game={game} />
          ))}
        </ul>
        <div class="past-games" ref={setFoot} />
        {canHaveProfiles && (
          <section class="stack importing">
            <h2>{clubs.heading}</h2>
            <p class="soft">{clubs.help}</p>
            <IconLink to={clubPath("new")} icon="flag">
              {clubs.start}
            </IconLink>
          </section>
        )}
        <ImportGame />
        <LanguageChoice />
      </div>
    </Stage>
  );
}

function GameTile({ game }: { game: GameInfo }) {
  const [isCreating, setCreating] = useState(false);
  const open = async (makeTable: () => Promise<string>) => {
    setCreating(true);
    try {
      navigate(tablePath(await makeTable()));
    } catch (error) {
      toast(explain(error));
      setCreating(false);
    }
  };
  const create = () => open(async () => (await createTable({ game: game.id })).code);
  const learn = () =>
    open(async () => (await import("../learning/start")).startGuidedGame(game.id));
  return (
    <li class="game-tile">
      <Cover game={game.id} />
      <div class="stack grow">
        <div class="row">
          <h3 class="grow">{game.title}</h3>
          <span class="tag">{text.home.players(game.seats.min, game.seats.max)}</span>
        </div>
        <p class="soft grow">{game.summary}</p>
        <div class="tile-actions">
          {hasCourse(game.id) && (
            <Button
              aria-label={text.home.learnFor(game.title)}
              disabled={isCreating}
              onClick={learn}
            >
              {text.home.learn}
            </Button>
          )}
          <Button
            look="main"
            aria-label={text.home.createFor(game.title)}
            disabled={isCreating}
            onClick={create}
          >
            {text.home.create}
          </Button>
        </div>
      </div>
    </li>
  );
}
