import { effect } from "@preact/signals";
import { createPortal, type ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { SeatMark } from "../../kit/Seat";
import { dated, isolated } from "../../kit/wording";
import { preferences } from "../alerts/preferences";
import { enrol, mayNotify } from "../alerts/push";
import { claims } from "../people/seats";
import { seatFor } from "../profile/matching";
import { profiles } from "../profile/profiles";
import { hasWayBack } from "../profile/reminder";
import { PageLink } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { verdictOf } from "../summary/verdict/verdict";
import { Awaited } from "./Awaited";
import { text } from "./text";
import { useUnownedTables } from "./UnownedTables";
import { useMyTables, type Line, type Lines } from "./useMyTables";

const OPEN_MS = 3000;
/** Each of those tables takes a request of its own. */
const UNOWNED_MS = 10_000;
const PAST_MS = 30_000;
const TYPING_MS = 200;

/** The games of everyone who uses this browser: open ones here, and past ones in `foot`. */
export function YourTables({ foot }: { foot: Element }) {
  const [openPages, setOpenPages] = useState(1);
  const [pastPages, setPastPages] = useState(1);
  const [search, setSearch] = useState("");
  const owned = String(claims.value.filter(({ profile }) => profile).length);
  const open = useMyTables({ only: "open" }, openPages, OPEN_MS, owned);
  // A game that leaves the open ones has probably joined the past.
  const version = `${owned} ${open?.tables.map(([{ code }]) => code).join() ?? ""}`;
  const past = useMyTables({ only: "past", q: search }, pastPages, PAST_MS, version);
  const unowned = useUnownedTables(UNOWNED_MS);
  useAlerts(open);
  const onSearch = (words: string) => {
    setSearch(words);
    setPastPages(1);
  };
  const [person] = profiles.value;
  const isAtRisk = !!open?.tables.length && person && !person.site && !hasWayBack(person.id).read();
  const canSearch = search !== "" || (past?.tables.length ?? 0) > 1;
  return (
    <>
      {!open && <Awaited />}
      <Shelf
        title={text.yourTables}
        lines={open}
        others={unowned.open}
        onMore={() => setOpenPages(openPages + 1)}
      />
      {isAtRisk && (
        <PageLink to="/profile" class="elsewhere">
          {text.onlyHere}
        </PageLink>
      )}
      {createPortal(
        <Shelf
          title={text.pastGames}
          lines={past}
          others={search ? [] : unowned.past}
          onMore={() => setPastPages(pastPages + 1)}
          search={canSearch && <Search onSearch={onSearch} />}
        />,
        foot,
      )}
    </>
  );
}

const alerted = new Set<string>();
// Turning alerts off ends the subscription, so every table needs the next one.
effect(() => {
  if (!preferences.value.push) alerted.clear();
});

/** A device that wants alerts gets them for its people's tables, even those never opened on it. */
function useAlerts(open: Lines | undefined): void {
  useEffect(() => {
    if (!preferences.peek().push || !mayNotify()) return;
    for (const line of open?.tables.flat() ?? []) {
      const name = `${line.profile} ${line.code}`;
      if (line.seat === null || alerted.has(name)) continue;
      alerted.add(name);
      seatFor(line.profile, line).then(
        ({ token }) => enrol(line.code, token),
        () => alerted.delete(name),
      );
    }
  }, [open]);
}

interface ShelfProps {
  title: string;
  lines: Lines | undefined;
  others: ComponentChildren[];
  search?: ComponentChildren;
  onMore: () => void;
}

function Shelf({ title, lines, others, search, onMore }: ShelfProps) {
  const isEmpty = !lines?.tables.length && others.length === 0;
  if (isEmpty && !search) return null;
  return (
    <section class="stack">
      <h2>{title}</h2>
      {search}
      {isEmpty ? (
        <p class="soft">{text.noMatch}</p>
      ) : (
        <ul class="tiles recent paged" aria-label={title}>
          {lines?.tables.map((sitters) => (
            <Table key={sitters[0].code} sitters={sitters} />
          ))}
          {others}
          {lines?.hasMore && (
            <li class="more">
              <Button aria-label={text.moreOf(title)} onClick={onMore}>
                {text.more}
              </Button>
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

function Search({ onSearch }: { onSearch: (words: string) => void }) {
  const [timer, setTimer] = useState<ReturnType<typeof setTimeout>>();
  const typed = (words: string) => {
    clearTimeout(timer);
    setTimer(setTimeout(() => onSearch(words.trim()), TYPING_MS));
  };
  return (
    <div class="field search">
      <input
        type="search"
        dir="auto"
        maxLength={100}
        aria-label={text.search}
        placeholder={text.searchHint}
        onInput={(event) => typed(event.currentTarget.value)}
      />
    </div>
  );
}

function stateOf({ kept, trouble, status, seat, paused, standings }: Line) {
  if (!kept) return "swept";
  if (trouble) return trouble === "rules_changed" ? "changed" : "closed";
  if (status === "finished") return standings?.kind === "abandoned" ? "abandoned" : undefined;
  if (seat === null) return "lost";
  return paused ? "paused" : status;
}

/** `sitters` has whoever the table waits for first. */
function Table({ sitters }: { sitters: [Line, ...Line[]] }) {
  const [line] = sitters;
  const { code, title, seats, seat, status, waits, standings, rank, at } = line;
  const state = stateOf(line);
  const names = seats.map(({ name }) => isolated(name));
  const awaited = sitters.flatMap((each) => (each.waits && names[each.seat ?? -1]) ?? []);
  const verdict = standings?.teams.length && verdictOf({ seats, standings, result: { rank } });
  const content = (
    <>
      <SeatMark colour={seats[seat ?? -1]?.colour ?? "#888888"} />
      <span class="grow">
        <b>{title}</b>
        <small class="soft">{text.atTable(names, code)}</small>
        {status === "finished" && (
          <small>
            <time dateTime={new Date(at).toISOString()}>{dated(at)}</time>
            {verdict ? ` · ${verdict.verdict}` : ""}
          </small>
        )}
        {profiles.value.length > 1 && awaited.length > 0 && <small>{text.turnOf(awaited)}</small>}
      </span>
      {waits ? (
        <span class="tag call">{text.waits[waits]}</span>
      ) : (
        state && <span class="tag">{text.states[state]}</span>
      )}
    </>
  );
  const to = status === "finished" ? pagePath(code, "summary") : tablePath(code);
  return (
    <li class="panel row">
      {line.kept ? (
        <PageLink to={to} class="row grow">
          {content}
        </PageLink>
      ) : (
        <div class="row grow">{content}</div>
      )}
    </li>
  );
}
