import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { WithSheet } from "../../kit/Sheet";
import { toast } from "../../kit/Toast";
import { fetchWatchLink, replaceWatchLink } from "../../protocol/http";
import { randomId } from "../../protocol/random";
import type { View } from "../../protocol/types";
import { explain, useLoaded, whyWaiting } from "../loading";
import { Invite } from "../lobby/Invite";
import { viewerAt } from "../people/seats";
import { isWatchId } from "../routing/codes";
import { IconLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { text } from "./text";

/** The way to a link and a TV that are safe to stream. */
export function WatchLink({ view }: { view: View }) {
  if (isWatchId(view.table.code)) return null;
  const opener = (open: () => void) => (
    <Button icon="eye" onClick={open}>
      {text.link.open}
    </Button>
  );
  return (
    <WithSheet title={text.link.open} opener={opener}>
      <Details view={view} />
    </WithSheet>
  );
}

function Details({ view: { table, you } }: { view: View }) {
  // Each opening asks again, as the host may have replaced the link.
  const [asking, setAsking] = useState(randomId);
  const { value, error } = useLoaded(`watch link ${asking}`, table.code, fetchWatchLink);
  const token = you?.seat === table.host ? viewerAt(table.code)?.token : undefined;
  if (!value) return <p class="soft">{whyWaiting(error)}</p>;
  return (
    <>
      <p>{text.link.what}</p>
      {table.listed && <p class="error">{text.link.listed}</p>}
      <Invite code={value.id} />
      <IconLink icon="tv" to={pagePath(value.id, "tv")}>
        {text.link.tv}
      </IconLink>
      {token && (
        <ConfirmButton
          icon="lock"
          label={text.link.replace}
          title={text.link.replaceTitle}
          confirm={text.link.replaceConfirm}
          onConfirm={() =>
            replaceWatchLink(table.code, token).then(
              () => setAsking(randomId()),
              (failure: unknown) => toast(explain(failure)),
            )
          }
        >
          {text.link.replaceWarning}
        </ConfirmButton>
      )}
    </>
  );
}
