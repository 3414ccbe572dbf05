import "./generic.css";
import "./fields/facts.css";
import "./pieces/pieces.css";

import { useContext } from "preact/hooks";
import { IconButton } from "../../kit/Button";
import type { ScreenProps } from "../../kit/game";
import { awaitedNames } from "../../kit/Seat";
import { WithSheet } from "../../kit/Sheet";
import { useHasActions, useShowing } from "../../kit/showing";
import { Stage, Status } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import type { News, Offer, View } from "../../protocol/types";
import { useGameTitle } from "../loading";
import { verdictOf } from "../summary/verdict/verdict";
import { Board } from "./board/Board";
import { SurroundingsContext, type Parts } from "./context";
import { classes } from "./fields/classes";
import { isEmpty, looksLikeCard } from "./fields/conventions";
import { FactList } from "./fields/Facts";
import { humanise } from "./fields/humanise";
import { layOut, type Layout } from "./fields/layout";
import type { Declarations } from "./fields/widgets";
import { MoveForm } from "./move/MoveForm";
import { placeTarget, targetsIn } from "./move/targets";
import { hasFields, useMove } from "./move/useMove";
import { Card } from "./pieces/Card";
import { describedIn, faceOf, isWordy } from "./pieces/faces";
import { Players } from "./Players";
import { text } from "./text";

const NEWS_SHOWN = 8;
const TABLE_NEWS_SHOWN = ["table.undone", "table.timeout"];
/** How many cards fit in one row on a phone. */
const CARDS_IN_A_ROW = 6;
const WORDY_CARDS_IN_A_ROW = 3;

interface GenericProps extends ScreenProps {
  parts: Parts;
  guide: string;
  declared: Declarations;
  /** The address of the game's `screen/` folder. */
  pictures: string;
}

/** Plays any game, from nothing but its view and offers. */
export function GenericScreen({ parts, guide, declared, pictures, ...props }: GenericProps) {
  const { news, faces } = props;
  const view = props.view as View;
  const { table, you } = view;
  const title = useGameTitle(table.game) ?? humanise(table.game);
  const isUnattended = useShowing().mode === "unattended";
  const hasActions = useHasActions();

  const layout = layOut(view, declared);
  const held = layout.hands.flatMap((hand) => hand.value);
  const isCard = (value: unknown): value is string =>
    looksLikeCard(value) ||
    (typeof value === "string" && (held.includes(value) || Boolean(describedIn(faces, value))));
  // An author's own board may not draw its cards and cells as ones that can be tapped.
  const drawn = parts.Board ? { ...layout, boards: [], table: [] } : layout;
  const move = useMove(props, declared, targetsIn(drawn, declared, isCard));
  const surroundings = {
    ...{ seats: table.seats, me: you?.seat, marks: layout.marks, seatFacts: layout.seats },
    ...{ faces, parts, declared, isCard, move },
    pictureAt: (name: string) => pictures + name.split("/").map(encodeURIComponent).join("/"),
  };
  const partProps = {
    ...props,
    move: { offer: move.form?.offer, values: move.form?.values ?? {}, choose: move.choose },
  };
  if (parts.Screen) {
    return (
      <SurroundingsContext.Provider value={surroundings}>
        <parts.Screen {...partProps} />
      </SurroundingsContext.Provider>
    );
  }

  const offers = you?.offers ?? [];
  const kindOf = (offer: Offer) => declared.ofMove(offer.type)?.kind;
  const isAsked = offers.some((offer) => !offer.optional);
  const isAside = (offer: Offer) =>
    !hasFields(offer) && (kindOf(offer) === "SideButton" || (isAsked && offer.optional));
  const controlled = offers.filter((offer) => !(parts.Board && kindOf(offer) === "Hidden"));
  const named = offers.filter((offer) => !isAside(offer));
  const hasBoard = drawn.boards.length > 0;
  const hasOneBoard = hasActions && drawn.boards.length === 1;
  return (
    <SurroundingsContext.Provider value={surroundings}>
      <Stage
        theme={`plain-stage game-${table.game} ${hasOneBoard ? "one-board" : ""}`}
        heading={title}
        tools={guide && <Guide guide={guide} />}
        scene={isAsked ? "move" : table.status}
      >
        {/* A bar that lit up could be seen across the room. */}
        <Status mine={isAsked && !table.window?.secret}>
          {statusOf(view, hasActions ? (isAsked && !named.length ? offers : named) : [])}
        </Status>
        <div class={classes({ "plain-screen": true, "with-board": hasBoard })}>
          <div class="plain-shared">
            <Players table={table} score={layout.score} facts={layout.seats} />
            <section class="plain-table" aria-label={text.table}>
              {parts.Board && <parts.Board {...partProps} />}
              {drawn.boards.map(({ name, label, value, widget }) => (
                <figure key={name} data-field={name}>
                  {drawn.boards.length > 1 && <figcaption>{label}</figcaption>}
                  <Board name={name} value={value} widget={widget} />
                </figure>
              ))}
              {!hasBoard && <FactList entries={drawn.table} top />}
            </section>
            {hasBoard && drawn.table.length > 0 && (
              <div class="plain-table beside-board">
                <FactList entries={drawn.table} top />
              </div>
            )}
            {!isUnattended && <Latest news={news} />}
          </div>
          <div class="plain-own">
            <MoveForm
              offers={controlled.filter((offer) => !isAside(offer))}
              aside={controlled.filter(isAside)}
              move={move}
              hasBoard={hasBoard}
            />
            <Private layout={layout} />
          </div>
        </div>
      </Stage>
    </SurroundingsContext.Provider>
  );
}

const hasSecrets = ({ secrets }: Layout) => secrets.some(({ value }) => !isEmpty(value));

/** What only this seat sees. Unless its hand is large, it stays in sight while the rest scrolls. */
function Private({ layout }: { layout: Layout }) {
  const { faces } = useContext(SurroundingsContext);
  const { hands, secrets, sealed } = layout;
  const cards = hands.flatMap((hand) => hand.value);
  if (cards.length === 0 && !hasSecrets(layout)) return null;
  const hasWords = cards.some((id) => isWordy(faceOf(id, faces)));
  const isPinned = cards.length <= (hasWords ? WORDY_CARDS_IN_A_ROW : CARDS_IN_A_ROW);
  return (
    <div
      class={classes({ "plain-private": true, pinned: isPinned })}
      // Many secrets scroll, and without a card to focus a keyboard could not reach them.
      tabIndex={isPinned && cards.length === 0 ? 0 : undefined}
    >
      {hasSecrets(layout) && (
        <section class="plain-secrets" aria-label={text.yours}>
          <small aria-hidden="true">{text.yours}</small>
          <FactList entries={secrets} top />
        </section>
      )}
      {hands.map(({ name, label, value, widget }) => (
        <section
          key={name}
          class={classes({ "plain-cards plain-hand": true, full: value.length >= CARDS_IN_A_ROW })}
          aria-label={(widget?.label ?? "") || (hands.length > 1 ? label : text.hand)}
        >
          {hands.length > 1 && <small aria-hidden="true">{label}</small>}
          {value.map((id, position) => (
            <Card
              // Partly known cards may look alike.
              key={`${id} ${value.slice(0, position).filter((other) => other === id).length}`}
              id={id}
              place={placeTarget(name, position)}
              held
              sealed={sealed.includes(id)}
            />
          ))}
        </section>
      ))}
    </div>
  );
}

function statusOf({ table }: View, offers: readonly Offer[]): string {
  if (table.result) return table.result.abandoned ? text.over : verdictOf(table).verdict;
  const labels = (some: readonly Offer[]) => some.map((offer) => offer.label);
  const due = offers.filter((offer) => !offer.optional);
  const awaited = awaitedNames(table);
  if (due.length) return text.move(labels(due));
  if (offers.length)
    return awaited.length ? text.mayWhile(awaited, labels(offers)) : text.may(labels(offers));
  if (awaited.length) return shared.waitingFor(awaited);
  return table.halted ? text.paused : text.nothingToDo;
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
