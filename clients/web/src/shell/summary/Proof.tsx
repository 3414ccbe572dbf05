import { Icon } from "../../kit/Icon";
import { exportPath } from "../../protocol/history";
import type { SummaryReply } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";
import { seatsAt } from "../people/seats";
import { isWatchId } from "../routing/codes";
import { text } from "./text";

/** What became of the random numbers of this device's seats. One that is missing outweighs all. */
function shareOfThisDevice({ code, seed_hash, nonces }: TableView) {
  const fates = seatsAt(code).map(({ seedHash, nonce, isInherited }) => {
    if (seedHash === seed_hash && nonces?.includes(nonce)) return "myShareKept";
    return isInherited || seedHash === undefined ? "noShare" : "myShareMissing";
  });
  return (["myShareMissing", "myShareKept", "noShare"] as const).find((fate) =>
    fates.includes(fate),
  );
}

/** The two hashes, what each proves, and the file to check them against. */
export function Proof({ table }: { table: TableView | SummaryReply }) {
  const words = text.proof;
  const hasExport = !isWatchId(table.code);
  const command = `longtable verify ${table.game}-${table.code}.jsonl`;
  const myShare = !table.seeded && "nonces" in table && shareOfThisDevice(table);
  return (
    <>
      <details class="panel proof">
        <summary>
          <h2>{words.title}</h2>
          <Icon name="next" />
        </summary>
        <div class="stack">
          <div>
            <h3>{words.fingerprint}</h3>
            <code class="fingerprint" translate={false}>
              {table.fingerprint}
            </code>
            <p class="soft">{words.fingerprintProves}</p>
          </div>
          <div>
            <h3>{words.seedHash}</h3>
            <code translate={false}>{table.seed_hash}</code>
            <p class="soft">{table.seeded ? words.seeded : words.seedProves}</p>
            {myShare && <p>{words[myShare]}</p>}
          </div>
          {hasExport && <p>{words.how(<code translate={false}>{command}</code>)}</p>}
        </div>
      </details>
      {hasExport && (
        <a class="button" href={exportPath(table.code)} download>
          <Icon name="download" />
          {words.download}
        </a>
      )}
    </>
  );
}
