import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { SeatMark } from "../../kit/Seat";
import { Confirm } from "../../kit/Sheet";
import { isolated } from "../../kit/wording";
import { fetchLostSeat, fetchView, Refused } from "../../protocol/http";
import { stored } from "../../protocol/storage";
import type { View } from "../../protocol/types";
import { owesMove } from "../alerts/calls";
import { useGameTitle } from "../loading";
import {
  claims,
  claimsAt,
  forgetTable,
  isOwned,
  seatsAt,
  tableKey,
  type HeldSeat,
} from "../people/seats";
import { PageLink } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { SEAT_IS_GONE } from "../table/AtTable";
import { isAbandoned } from "../table/controls";
import { imports, replaceImport } from "./imports";
import { text } from "./text";

/** How a table was last seen. Once it is over or gone, the server is not asked again. */
interface Standing {
  game?: string;
  state: "finished" | "yourMove" | keyof typeof text.states;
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
  else if (SEAT_IS_GONE.includes(refusal ?? "")) {
    if ((await Promise.all(seatsAt(code).map(isSignedOut))).every(Boolean)) forgetTable(code);
    else standing.write({ ...standing.read(), state: "lost" });
  }
}

/** Such a seat is not lost: its profile has it, and this device's token is good for nothing. */
const isSignedOut = async ({ code, token, profile }: HeldSeat) =>
  !!profile &&
  fetchLostSeat(code, token).then(
    () => false,
    (error: unknown) => error instanceof Refused,
  );

/** The tables at which none of this browser's seats belongs to one of its profiles. */
const unowned = () => claims.value.filter(({ code }) => !claimsAt(code).some(isOwned));

/** Rows for the games that only this browser knows of: imports, and seats with no profile. */
export function useUnownedTables(everyMs: number) {
  const [, setAnswers] = useState(0);
  useEffect(() => {
    const refresh = (isFirst = false) => {
      if (document.hidden) return;
      for (const code of new Set([...unowned(), ...imports.peek()].map(({ code }) => code))) {
        const isKnownLost = !isFirst && standingAt(code).read()?.state === "lost";
        if (!isPast(code) && !isKnownLost)
          void lookIn(code).then(() => setAnswers((count) => count + 1));
      }
    };
    refresh(true);
    const timer = setInterval(() => refresh(), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  const seated = (past: boolean) =>
    unowned()
      .filter((claim) => claim === claimsAt(claim.code)[0] && isPast(claim.code) === past)
      .map(({ code, game, colour }) => (
        <YourTable
          key={code}
          code={code}
          game={game}
          to={past ? pagePath(code, "summary") : tablePath(code)}
          mark={<SeatMark colour={colour} />}
          detail={text.returnAs(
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
      detail={text.importedAs(code)}
    />
  ));
  return { open: seated(false), past: [...seated(true), ...imported] };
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
          <span class={state === "yourMove" ? "tag call" : "tag"}>
            {state === "yourMove" ? text.waits.move : text.states[state]}
          </span>
        )}
      </PageLink>
      <IconButton
        icon="close"
        label={text.forget(code)}
        onClick={state === "gone" || state === "lost" ? forget : () => setAsking(true)}
      />
      {isAsking && (
        <Confirm
          title={text.forgetTitle}
          confirm={text.forgetConfirm}
          onConfirm={forget}
          onClose={() => setAsking(false)}
        >
          <p>{text.forgetWarning}</p>
        </Confirm>
      )}
    </li>
  );
}
