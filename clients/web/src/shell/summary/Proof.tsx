import { Icon } from "../../kit/Icon";
import { exportPath } from "../../protocol/history";
import type { TableView } from "../../protocol/types";
import { claimAt } from "../seats";
import { text } from "./text";

/** The two hashes, what each proves, and the file to check them against. */
export function Proof({ table }: { table: TableView }) {
  const words = text.proof;
  const mine = claimAt(table.code);
  const sat = mine?.seedHash !== undefined && mine.token !== undefined && !table.seeded;
  const kept = sat && mine.seedHash === table.seed_hash && table.nonces?.includes(mine.nonce);
  return (
    <section class="panel stack proof">
      <h2>{words.title}</h2>
      <div>
        <h3>{words.fingerprint}</h3>
        <code class="fingerprint">{table.fingerprint}</code>
        <p class="soft">{words.fingerprintProves}</p>
      </div>
      <div>
        <h3>{words.seedHash}</h3>
        <code>{table.seed_hash}</code>
        <p class="soft">{table.seeded ? words.seeded : words.seedProves}</p>
        {sat && <p>{kept ? words.myShareKept : words.myShareMissing}</p>}
      </div>
      <p>
        {words.how} <code>{words.command(`${table.game}-${table.code}.jsonl`)}</code>
      </p>
      <a class="button" href={exportPath(table.code)} download>
        <Icon name="download" />
        {words.download}
      </a>
    </section>
  );
}
