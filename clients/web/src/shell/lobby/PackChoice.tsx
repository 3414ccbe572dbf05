import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Choices } from "../../kit/fields";
import { LANGUAGE } from "../../kit/language";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { choosePack } from "../../protocol/http";
import type { GameInfo, TableView } from "../../protocol/types";
import { explain, useLoaded } from "../loading";
import { lastUsed, ownAt, type Own } from "./ownEntries";
import type { OwnListProps } from "./OwnList";
import { text } from "./packText";

const loadOwnList = () => import("./OwnList");

interface PackChoiceProps {
  table: TableView;
  game: GameInfo;
  /** The host's. Anyone else only sees the choice. */
  token: string | undefined;
}

export function PackChoice({ table, game, token }: PackChoiceProps) {
  const [isPasting, setPasting] = useState(false);
  const { name, pasted } = table.pack;
  const offered = game.packs.find((pack) => pack.name === name);
  const names = [...(offered ? [] : [name]), ...game.packs.map((pack) => pack.name)];
  const languageOf = (pack: string) => game.packs.find((each) => each.name === pack)?.language;
  // Beside “Español”, a pack's name does not tell a Spanish reader that its words are English.
  const needsWarning =
    LANGUAGE !== "en" &&
    offered &&
    (offered.language ?? "en") === "en" &&
    game.packs.some((pack) => pack.language === LANGUAGE);

  const choose = async (pack: string | undefined, own: Own) => {
    if (!token) return;
    await choosePack(table.code, token, { name: pack, ...own });
    if (own.paste) lastUsed(game.id).write(own);
  };
  const switchTo = (pack: string) => {
    if (pack !== name)
      ownAt(table)
        .then((own) => choose(pack, own))
        .catch((error: unknown) => toast(explain(error)));
  };

  return (
    <>
      {names.length > 1 && (
        <div class="pack-choice">
          <Choices
            label={text.pack}
            options={names}
            chosen={[name]}
            show={(pack) => <bdi lang={languageOf(pack)}>{text.name(pack)}</bdi>}
            blocked={() => !token && shared.lobby.hostDecides}
            onTap={switchTo}
          />
          {needsWarning && <p class="soft">{text.inEnglish}</p>}
          {offered?.summary && (
            <p class="soft" dir="auto" lang={offered.language}>
              {offered.summary}
            </p>
          )}
        </div>
      )}
      {game.paste && token && (
        <Button icon={pasted ? "check" : "plus"} onClick={() => setPasting(true)}>
          {pasted ? text.change(game.paste.into, pasted) : text.add(game.paste.into)}
        </Button>
      )}
      {game.paste && !token && pasted > 0 && <p>{text.hostsOwn(game.paste.into, pasted)}</p>}
      {game.paste && token && (isPasting || pasted > 0) && (
        <OwnListOnNeed
          table={table}
          box={{ ...game.paste, hint: offered?.paste_hint ?? game.paste.hint }}
          isEditing={isPasting}
          onUse={(own) => choose(offered?.name, own)}
          onClose={() => setPasting(false)}
        />
      )}
    </>
  );
}

function OwnListOnNeed(props: OwnListProps) {
  const { value } = useLoaded("page", "own list", loadOwnList);
  return value ? <value.default {...props} /> : null;
}

/** The choice in a line, for a screen that nobody taps. */
export function PackLine({ table, game }: { table: TableView; game: GameInfo }) {
  const { name, pasted } = table.pack;
  const parts = [
    game.packs.some((pack) => pack.name !== name) && text.named(text.name(name)),
    game.paste && pasted > 0 && text.hostsOwn(game.paste.into, pasted),
  ].filter(Boolean);
  return parts.length ? <p class="soft">{parts.join(" · ")}</p> : null;
}
