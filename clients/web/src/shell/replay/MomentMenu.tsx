import { useRef } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { WithSheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import type { TableView } from "../../protocol/types";
import { copyLink, useInviteUrl } from "../lobby/Invite";
import { IconLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { Provenance } from "../table/Provenance";
import { queryOf, type Address } from "./address";
import { moveAt, type Course } from "./course";
import { PlayOn } from "./PlayOn";
import { text } from "./text";

interface MomentMenuProps {
  table: TableView;
  course: Course;
  address: Address & { at: number };
  onOpen: () => void;
}

/** What can be done with the move on show: share it, or play on from it. */
export function MomentMenu({ table, course, address, onOpen }: MomentMenuProps) {
  const opener = (open: () => void) => (
    <IconButton
      icon="more"
      label={text.moment.open}
      onClick={() => {
        onOpen();
        open();
      }}
    />
  );
  return (
    <WithSheet title={text.moment.title(moveAt(course, address.at))} opener={opener}>
      <MomentLink code={table.code} address={address} />
      <PlayOn table={table} course={course} seq={address.at} />
      {table.status === "finished" && (
        <IconLink icon="chart" to={pagePath(table.code, "summary") + queryOf({ at: address.at })}>
          {shared.after.summary}
        </IconLink>
      )}
      <Provenance table={table} />
      <dl class="keys" aria-label={text.moment.keysTitle}>
        {text.moment.keys.map(([key, effect]) => (
          <div key={key}>
            <dt class="tag">{key}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </WithSheet>
  );
}

function MomentLink({ code, address }: { code: string; address: Address }) {
  const tableUrl = useInviteUrl(code);
  const url = tableUrl && `${tableUrl}/replay${queryOf(address)}`;
  const link = useRef<HTMLParagraphElement>(null);
  return (
    <section class="panel stack">
      <h3>{text.moment.link}</h3>
      <p ref={link} class="moment-link soft" translate={false}>
        {url}
      </p>
      <Button
        icon="copy"
        blocked={!tableUrl && shared.loading}
        onClick={() => copyLink(link.current)}
      >
        {shared.lobby.copy}
      </Button>
    </section>
  );
}
