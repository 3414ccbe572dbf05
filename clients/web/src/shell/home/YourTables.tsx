import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { SeatMark } from "../../kit/Seat";
import { Confirm } from "../../kit/Sheet";
import { text } from "../../kit/text";
import { isolated } from "../../kit/wording";
import { fetchView, Refused } from "../../protocol/http";
import { stored } from "../../protocol/storage";
import type { View } from "../../protocol/types";
import { owesMove } from "../alerts/calls";
import { useGameTitle } from "../loading";
import { claims, claimsAt, forgetTable, seatsAt, tableKey } from "../people/seats";
import { PageLink } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { SEAT_IS_GONE } from "../table/AtTable";
import { isAbandoned } from "../table/controls";
import { imports, replaceImport } from "./imports";

/** How a table was last seen. Once it is over or gone, the server is not asked again. */
interface Standing {
  game?: string;
  state: "finished" | keyof typeof text.home.states;
}

const standingAt = (code: string) => stored<Standing>(`${tableKey(code)}standing`);
const isPast = (code: string) =>
  ["finished", "abandoned", "gone"].includes(standingAt(code).read()?.state ?? "");

function stateOf(views: View[], { table }: View): Standing["state"] {
  if (isAbandoned(table)) return "abandoned";
  if (table.halted === "paused") return "paused";
  return views.some((view) => owesMove(view) || (view.you && table.window?.secret))
    ? "yourMove"
    : table.status;
}

/** Looks through each of this device's seats, or with none as a spectator. */
async function lookIn(code: string): Promise<void> {
  const tokens = seatsAt(code).map(({ token }) => token);
  const views: View[] = [];
  let refusal: string | undefined;
  for (const token of tokens.length ? tokens : [undefined]) {
    try {
      views.push((await fetchView(code, token)).view);
    } catch (error) {
      if (!(error instanceof Refused)) return;
      refusal = error.code;
    }
  }
  const [first] = views;
  const standing = standingAt(code);
  if (first) standing.write({ game: first.table.game, state: stateOf(views, first) });
  else if (refusal === "unknown_table") standing.write({ ...standing.read(), state: "gone" });
  else if (refusal === "rules_changed") standing.write({ ...standing.read(), state: "changed" });
  else if (SEAT_IS_GONE.includes(refusal ?? ""))
    standing.write({ ...standing.read(), state: "lost" });
}

/** This browser's games: those that go on, and those that are over. */
export function YourTables() {
  const [, setAnswers] = useState(0);
  useEffect(() => {
    for (const code of new Set([...claims.peek(), ...imports.peek()].map(({ code }) => code))) {
      if (!isPast(code)) void lookIn(code).then(() => setAnswers((count) => count + 1));
    }
  }, []);
  const seated = (past: boolean) =>
    claims.value
      .filter((claim) => claim === claimsAt(claim.code)[0] && isPast(claim.code) === past)
      .map(({ code, game, colour }) => (
        <YourTable
          key={code}
          code={code}
          game={game}
          to={past ? pagePath(code, "summary") : tablePath(code)}
          mark={<SeatMark colour={colour} />}
          detail={text.home.returnAs(
            claimsAt(code).map(({ name }) => isolated(name)),
            code,
          )}
        />
      ));
  const imported = imports.value.map(({ code }) => (
    <YourTable
      key={code}
      code={code}
      game={standingAt(code).read()?.game}
      to={pagePath(code, "summary")}
      mark={<Icon name="upload" />}
      detail={text.home.importedAs(code)}
    />
  ));
  return (
    <>
      <Shelf title={text.home.yourTables} tables={seated(false)} />
      <Shelf title={text.home.pastGames} tables={[...seated(true), ...imported]} />
    </>
  );
}

function Shelf({ title, tables }: { title: string; tables: ComponentChildren[] }) {
  if (tables.length === 0) return null;
  return (
    <section class="stack">
      <h2>{title}</h2>
      <ul class="tiles recent" aria-label={title}>
        {tables}
      </ul>
    </section>
  );
}

interface YourTableProps {
  code: string;
  game: string | undefined;
  to: string;
  mark: ComponentChildren;
  detail: string;
}

function YourTable({ code, game, to, mark, detail }: YourTableProps) {
  const [isAsking, setAsking] = useState(false);
  const state = standingAt(code).read()?.state;
  const forget = () => {
    forgetTable(code);
    replaceImport(code);
  };
  return (
    <li class="panel row">
      <PageLink to={to} class="row grow">
        {mark}
        <span class="grow">
          <b>{useGameTitle(game)}</b>
          <small class="soft">{detail}</small>
        </span>
        {state && state !== "finished" && (
          <span class={state === "yourMove" ? "tag call" : "tag"}>{text.home.states[state]}</span>
        )}
      </PageLink>
      <IconButton
        icon="close"
        label={text.home.forget(code)}
        onClick={state === "gone" || state === "lost" ? forget : () => setAsking(true)}
      />
      {isAsking && (
        <Confirm
          title={text.home.forgetTitle}
          confirm={text.home.forgetConfirm}
          onConfirm={forget}
          onClose={() => setAsking(false)}
        >
          <p>{text.home.forgetWarning}</p>
        </Confirm>
      )}
    </li>
  );
}
