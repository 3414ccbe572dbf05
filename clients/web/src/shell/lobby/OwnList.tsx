import "./own-list.css";

import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Choices, TextArea } from "../../kit/fields";
import { Sheet } from "../../kit/Sheet";
import type { PasteInfo } from "../../protocol/messages.generated";
import { stored } from "../../protocol/storage";
import type { TableView } from "../../protocol/types";
import { explain, useLoaded } from "../loading";
import { lastUsed, NOTHING, ownAt, type Own } from "./ownEntries";
import { text } from "./ownListText";

/** The sheet lists them all. */
const MOST_SHOWN = 12;

/** What is being typed, and the pack that it corrects, if it began as a table's list. */
const typed = (game: string) => stored<Own & { corrects?: string | null }>(`paste.typed.${game}`);

export interface OwnListProps {
  table: TableView;
  box: PasteInfo;
  isEditing: boolean;
  onUse: (own: Own) => Promise<void>;
  onClose: () => void;
}

/** The host's own entries as the server read them, and the sheet in which to change them. */
export default function OwnList(props: OwnListProps) {
  return <OfOnePack key={props.table.pack.hash} {...props} />;
}

function OfOnePack(props: OwnListProps) {
  const { table, isEditing } = props;
  const [load] = useState(() => () => ownAt(table));
  const { value: inUse } = useLoaded("pasted", `${table.code} ${table.pack.hash}`, load);
  if (!inUse) return null;
  const lines = inUse.paste.split("\n").filter(Boolean);
  return (
    <>
      {lines.length > 0 && (
        <div class="own-list">
          <small class="soft">{text.readAs}</small>
          <ul aria-label={text.asRead}>
            {lines.slice(0, MOST_SHOWN).map((line) => (
              <li key={line} dir="auto">
                {line}
              </li>
            ))}
          </ul>
          {lines.length > MOST_SHOWN && (
            <small class="soft">{text.more(lines.length - MOST_SHOWN)}</small>
          )}
        </div>
      )}
      {isEditing && <PasteSheet {...props} inUse={inUse} />}
    </>
  );
}

function PasteSheet({ table, box, inUse, onUse, onClose }: OwnListProps & { inUse: Own }) {
  const { game, pack } = table;
  const isInUse = pack.pasted > 0;
  const [own, setOwn] = useState<Own>(() => {
    const draft = typed(game).read();
    const { paste, alone } =
      isInUse && draft?.corrects !== pack.hash
        ? inUse
        : (draft ?? lastUsed(game).read() ?? NOTHING);
    return { paste, alone };
  });
  const [problem, setProblem] = useState("");
  const edit = (change: Partial<Own>) => {
    typed(game).write({ ...own, ...change, corrects: pack.hash });
    setOwn({ ...own, ...change });
    setProblem("");
  };
  const send = (chosen: Own) =>
    onUse(chosen).then(onClose, (error: unknown) => setProblem(explain(error)));
  const actions = (
    <>
      {isInUse && <Button onClick={() => send(NOTHING)}>{text.takeOut}</Button>}
      <Button look="main" blocked={!own.paste.trim() && text.nothingYet} onClick={() => send(own)}>
        {text.use}
      </Button>
    </>
  );
  return (
    <Sheet title={text.title(box.into)} onClose={onClose} actions={actions}>
      <p class="soft">{box.hint}</p>
      <TextArea
        label={text.field}
        value={own.paste}
        most={undefined}
        onChange={(paste) => edit({ paste })}
      />
      <Choices
        label={text.mixing}
        options={["mixed", "alone"] as const}
        chosen={[own.alone ? "alone" : "mixed"]}
        show={(way) => text[way]}
        onTap={(way) => edit({ alone: way === "alone" })}
      />
      {problem && (
        <p class="error" role="alert" ref={(line) => line?.scrollIntoView({ block: "nearest" })}>
          {problem}
        </p>
      )}
    </Sheet>
  );
}
