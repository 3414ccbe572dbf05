import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { Confirm, Sheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import { dated, isolated, listed } from "../../kit/wording";
import type { OpenTable, PastGame } from "../../protocol/messages.generated";
import { useGames, whyWaiting } from "../loading";
import { navigate, PageLink } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { verdictOf } from "../summary/verdict/verdict";
import type { ClubProps } from "./api";
import { text } from "./text";
import { usePolled } from "./usePolled";

const PAST_MS = 60_000;

export function Games({ tables, ...props }: ClubProps & { tables: OpenTable[] }) {
  const { club, api, version } = props;
  const [pages, setPages] = useState(1);
  const { value: past } = usePolled(`${pages} ${version}`, PAST_MS, () => api.archive(pages));
  return (
    <>
      <h2>{text.open.title}</h2>
      {tables.length === 0 ? (
        <p class="soft">{club.members.length > 1 ? text.open.none : text.open.alone}</p>
      ) : (
        <ul class="club-list" aria-label={text.open.title}>
          {tables.map((table) => (
            <Line key={table.code} {...props} table={table} to={tablePath(table.code)}>
              <Described table={table} />
              <OpenTag table={table} />
            </Line>
          ))}
        </ul>
      )}
      {!!past?.games.length && (
        <>
          <h2>{text.past.title}</h2>
          <ul class="club-list" aria-label={text.past.title}>
            {past.games.map((game) => (
              <Past key={game.code} {...props} game={game} />
            ))}
          </ul>
        </>
      )}
      {past?.hasMore && <Button onClick={() => setPages(pages + 1)}>{text.past.more}</Button>}
    </>
  );
}

function OpenTag({ table: { mine, free, status } }: { table: OpenTable }) {
  if (mine) return <span class="tag">{text.open.mine}</span>;
  if (free > 0) return <span class="tag call">{text.open.free}</span>;
  return <span class="tag">{status === "lobby" ? text.open.full : text.open.playing}</span>;
}

function Past({ game, ...props }: ClubProps & { game: PastGame }) {
  const { code, kept, seats, standings, rank, at, unrated } = game;
  const { verdict } = verdictOf({ seats, standings, result: { rank } });
  return (
    <Line {...props} table={game} to={kept && pagePath(code, "summary")}>
      <Described table={game}>
        <small>
          <time dateTime={new Date(at).toISOString()}>{dated(at)}</time> · {verdict}
        </small>
        {unrated && <small class="soft">{text.past.unrated[unrated]}</small>}
        {!kept && <small class="soft">{text.past.deleted}</small>}
      </Described>
    </Line>
  );
}

interface TableProps {
  table: OpenTable | PastGame;
  children?: ComponentChildren;
}

function Described({ table: { title, seats }, children }: TableProps) {
  const names = seats.map(({ name }) => isolated(name));
  return (
    <span class="grow">
      <b>{title}</b>
      <small class="soft">{names.length > 0 ? listed(names) : text.open.empty}</small>
      {children}
    </span>
  );
}

function Line({ table, to, children, ...props }: ClubProps & TableProps & { to: string | false }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <li class="panel row">
      {to ? (
        <PageLink to={to} class="row grow">
          {children}
        </PageLink>
      ) : (
        children
      )}
      {props.isOrganiser && (
        <IconButton
          icon="bin"
          label={text.strike.open(table.title, table.code)}
          onClick={() => setAsking(true)}
        />
      )}
      {isAsking && (
        <Confirm
          title={text.strike.title}
          confirm={text.strike.confirm}
          onConfirm={() => props.change(() => props.api.strike(table.code))}
          onClose={() => setAsking(false)}
        >
          <p>{text.strike.warning}</p>
        </Confirm>
      )}
    </li>
  );
}

export function SetTable({ api, change }: ClubProps) {
  const { value: games, error } = useGames();
  const [isOpen, setOpen] = useState(false);
  const [isSending, setSending] = useState(false);
  const set = async (game: string) => {
    setOpen(false);
    setSending(true);
    await change(async () => navigate(tablePath((await api.setTable(game)).code)));
    setSending(false);
  };
  return (
    <>
      <Button look="main" disabled={isSending} onClick={() => setOpen(true)}>
        {text.open.set}
      </Button>
      {isOpen && (
        <Sheet title={text.open.set} onClose={() => setOpen(false)}>
          {!games && <p class="soft">{whyWaiting(error)}</p>}
          {games?.map(({ id, title, seats }) => (
            <Button key={id} aria-label={shared.home.createFor(title)} onClick={() => set(id)}>
              <span class="club-game grow">{title}</span>
              <span class="tag">{shared.home.players(seats.min, seats.max)}</span>
            </Button>
          ))}
        </Sheet>
      )}
    </>
  );
}
