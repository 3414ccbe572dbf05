import { useId, useState } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { Sheet } from "../../kit/Sheet";
import { isolated } from "../../kit/wording";
import type { GameStandings, Standing } from "../../protocol/messages.generated";
import { whyWaiting } from "../loading";
import type { ClubProps } from "./api";
import { text } from "./text";
import { usePolled } from "./usePolled";

const REFRESH_MS = 60_000;
const words = text.standings;

export function Standings(props: ClubProps) {
  const { value: games, error } = usePolled(props.version, REFRESH_MS, () => props.api.standings());
  if (!games) return <p class="soft">{whyWaiting(error)}</p>;
  return (
    <>
      {games.map((game) => (
        <Ladder key={game.game} {...props} game={game} />
      ))}
      <p>{games.length > 0 ? words.hint : words.none}</p>
      <p class="soft">{words.rules}</p>
    </>
  );
}

function Ladder({ game, ...props }: ClubProps & { game: GameStandings }) {
  const titleId = useId();
  const [chosen, choose] = useState<Standing>();
  return (
    <section class="panel stack">
      <div class="row">
        <h2 id={titleId} class="grow">
          {game.title}
        </h2>
        <span class="tag">{words.played(game.played)}</span>
      </div>
      <table class="club-table" aria-labelledby={titleId}>
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">{words.place}</span>
            </th>
            <Headings name={words.player} figures={[words.rating, words.games, words.wins]} />
          </tr>
        </thead>
        <tbody>
          {game.players.map((player) => (
            <tr key={player.id} aria-current={player.id === props.club.you || undefined}>
              <td class="soft">{player.place}</td>
              <th scope="row">
                <Tappable aria-haspopup="dialog" onClick={() => choose(player)}>
                  <bdi>{player.name}</bdi>
                </Tappable>
              </th>
              <td>
                <b>{player.rating}</b>
              </td>
              <td>{player.games}</td>
              <td>{player.wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {chosen && (
        <Sheet title={words.versus(isolated(chosen.name))} onClose={() => choose(undefined)}>
          <HeadToHead {...props} game={game} player={chosen} />
        </Sheet>
      )}
    </section>
  );
}

function Headings({ name, figures }: { name: string; figures: string[] }) {
  return (
    <>
      <th scope="col" class="name">
        {name}
      </th>
      {figures.map((figure) => (
        <th key={figure} scope="col">
          {figure}
        </th>
      ))}
    </>
  );
}

function HeadToHead({ api, game, player }: ClubProps & { game: GameStandings; player: Standing }) {
  const { value, error } = usePolled(player.id, REFRESH_MS, () => api.standings(player.id));
  if (!value) return <p class="soft">{whyWaiting(error)}</p>;
  const met = value
    .find((each) => each.game === game.game)
    ?.players.filter(({ versus }) => versus.ahead + versus.level + versus.behind > 0);
  if (!met?.length) return <p>{words.unmet}</p>;
  return (
    <>
      <p class="soft">{words.versusHelp(isolated(player.name), game.title)}</p>
      <table class="club-table">
        <thead>
          <tr>
            <Headings name={words.opponent} figures={[words.ahead, words.level, words.behind]} />
          </tr>
        </thead>
        <tbody>
          {met.map(({ id, name, versus }) => (
            <tr key={id}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>{versus.ahead}</td>
              <td>{versus.level}</td>
              <td>{versus.behind}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
