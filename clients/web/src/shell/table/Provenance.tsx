import { useShowing } from "../../kit/showing";
import { text } from "../../kit/text";
import type { TableView } from "../../protocol/types";
import { isWatchId } from "../routing/codes";
import { PageLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";

/** Says so, if a table was imported or plays on from another. */
export function Provenance({ table: { imported, fork } }: { table: TableView }) {
  const isUnattended = useShowing().mode === "unattended";
  if (!imported && !fork) return null;
  return (
    <div class="provenance">
      {imported && <p>{text.origin.imported}</p>}
      {fork && (
        <p>{isWatchId(fork.code) ? text.origin.forkedUnnamed : text.origin.forked(fork.code)}</p>
      )}
      {fork && !imported && !isUnattended && (
        <PageLink to={`${pagePath(fork.code, "replay")}?at=${fork.at}`} class="button quiet">
          {text.origin.seeParent}
        </PageLink>
      )}
    </div>
  );
}
