import { Button } from "../../kit/Button";
import { WithSheet } from "../../kit/Sheet";
import { fetchWatchLink } from "../../protocol/http";
import type { TableView } from "../../protocol/types";
import { useLoaded, whyWaiting } from "../loading";
import { Invite } from "../lobby/Invite";
import { isWatchId } from "../routing/codes";
import { IconLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { text } from "./text";

/** The way to a link and a TV that are safe to stream. */
export function WatchLink({ table }: { table: TableView }) {
  if (isWatchId(table.code)) return null;
  const opener = (open: () => void) => (
    <Button icon="eye" onClick={open}>
      {text.link.open}
    </Button>
  );
  return (
    <WithSheet title={text.link.open} opener={opener}>
      <Details table={table} />
    </WithSheet>
  );
}

function Details({ table }: { table: TableView }) {
  const { value, error } = useLoaded("watch link", table.code, fetchWatchLink);
  if (!value) return <p class="soft">{whyWaiting(error)}</p>;
  return (
    <>
      <p>{text.link.what}</p>
      {table.listed && <p class="error">{text.link.listed}</p>}
      <Invite code={value.id} />
      <IconLink icon="tv" to={pagePath(value.id, "tv")}>
        {text.link.tv}
      </IconLink>
    </>
  );
}
