import "./generic.css";
import "./pieces.css";

import { IconButton } from "../../kit/Button";
import type { ScreenProps } from "../../kit/game";
import { awaitedNames } from "../../kit/Seat";
import { WithSheet } from "../../kit/Sheet";
import { useHasActions, useShowing } from "../../kit/showing";
import { Stage, Status } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import type { News } from "../../protocol/types";
import { useGameTitle } from "../loading";
import { verdictOf } from "../summary/verdict/verdict";
import { Card } from "./Card";
import { SurroundingsContext, type Parts } from "./context";
import {
  isBoard,
  isEmpty,
  isList,
  isRecord,
  looksLikeCard,
  splitBySeat,
  stringsIn,
} from "./conventions";
import { describedIn } from "./faces";
import { Facts } from "./Facts";
import { humanise } from "./humanise";
import { MoveForm } from "./MoveForm";
import { Players } from "./Players";
import { text } from "./text";
import { useMove } from "./useMove";

const NEWS_SHOWN = 8;
const TABLE_NEWS_SHOWN = ["table.undone", "table.timeout"];

interface GenericProps extends ScreenProps {
  parts?: Parts;
  guide?: string;
}

/** Plays any game, from nothing but its view and offers. */
export default function GenericScreen({ parts = {}, guide, ...props }: GenericProps) {
  const { view, news, faces } = props;
  const { table, you } = view;
  const offers = you?.offers ?? [];
  const title = useGameTitle(table.game) ?? humanise(table.game);
  const isUnattended = useShowing().mode === "unattended";
  const hasActions = useHasActions();

  const { scores, facts, rest } = splitBySeat(view.game, table.seats.length);
  const { hand: held, chosen, ...own } = isRecord(you?.game) ? you.game : {};
  const hand = isList(held) ? held.map(String) : [];
  const sealed = stringsIn(chosen).filter((card) => hand.includes(card));
  const secrets = { ...own, chosen: sealed.length ? null : chosen };
  const isCard = (value: unknown): value is string =>
    looksLikeCard(value) ||
    (typeof value === "string" && (hand.includes(value) || Boolean(describedIn(faces, value))));
  // An author's own board may not draw its cards as ones that can be tapped.
  const drawn = [hand, secrets, facts, parts.Board ? null : rest];
  const move = useMove(props, new Set(stringsIn(drawn).filter(isCard)));
  const hasBoard = !parts.Board && Object.entries(rest).some((field) => isBoard(...field));
  const surroundings = { seats: table.seats, faces, parts, isCard, move };
  const partProps = {
    ...props,
    move: { offer: move.offer, values: move.values, choose: move.choose },
  };

  if (parts.Screen) {
    return (
      <SurroundingsContext.Provider value={surroundings}>
        <parts.Screen {...partProps} />
      </SurroundingsContext.Provider>
    );
  }
  return (
    <SurroundingsContext.Provider value={surroundings}>
      <Stage
        theme={`plain-stage game-${table.game}`}
        heading={title}
        tools={guide && <Guide guide={guide} />}
        scene={offers.length ? "move" : table.status}
      >
        <Status mine={offers.length > 0}>{statusOf(view, hasActions)}</Status>
        <div class="plain-screen">
          <div class="plain-shared">
            <Players table={table} me={you?.seat} scores={scores} facts={facts} />
            <section class="plain-table" aria-label={text.table}>
              {parts.Board ? <parts.Board {...partProps} /> : <Facts fields={rest} />}
            </section>
            {!isUnattended && <Latest news={news} />}
          </div>
          <div class="plain-own">
            {!Object.values(secrets).every(isEmpty) && (
              <section class="plain-secrets" aria-label={text.yours}>
                <small aria-hidden="true">{text.yours}</small>
                <Facts fields={secrets} />
              </section>
            )}
            <MoveForm offers={offers} move={move} hasBoard={hasBoard} />
            {hand.length > 0 && (
              <section class="plain-cards plain-hand" aria-label={text.hand}>
                {hand.map((id) => (
                  <Card key={id} id={id} held sealed={sealed.includes(id)} />
                ))}
              </section>
            )}
          </div>
        </div>
      </Stage>
    </SurroundingsContext.Provider>
  );
}

function statusOf({ table, you }: ScreenProps["view"], hasActions: boolean): string {
  if (table.result) return table.result.abandoned ? text.over : verdictOf(table).verdict;
  if (hasActions && you?.offers.length) return text.move(you.offers.map((offer) => offer.label));
  return table.waiting.length ? shared.waitingFor(awaitedNames(table)) : text.paused;
}

function Latest({ news }: { news: readonly News[] }) {
  const told = news.filter(
    ({ type }) => !type.startsWith("table.") || TABLE_NEWS_SHOWN.includes(type),
  );
  const latest = told.slice(-NEWS_SHOWN).reverse();
  if (latest.length === 0) return null;
  return (
    <ol class="plain-news" aria-label={text.news}>
      {latest.map((item, place) => (
        <li key={told.length - place} class={item.seq === latest[0]?.seq ? "fresh" : undefined}>
          {item.text}
        </li>
      ))}
    </ol>
  );
}

function Guide({ guide }: { guide: string }) {
  return (
    <WithSheet
      title={shared.howToPlay}
      opener={(open) => <IconButton icon="help" label={shared.howToPlay} onClick={open} />}
    >
      {guide.split(/\n\s*\n/).map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </WithSheet>
  );
}
