import { useContext } from "preact/hooks";
import { SeatName } from "../../../kit/Seat";
import { Board } from "../board/Board";
import { LoosePiece } from "../board/Piece";
import { SurroundingsContext } from "../context";
import { placeTarget } from "../move/targets";
import { Card } from "../pieces/Card";
import { Die } from "../pieces/Die";
import { text } from "../text";
import { classes } from "./classes";
import {
  isBoard,
  isDie,
  isEmpty,
  isList,
  isRecord,
  isSeat,
  singular,
  type Fields,
} from "./conventions";
import { humanise } from "./humanise";
import { holdsCards } from "./layout";
import { own, wordsFor, type Entry, type Widget } from "./widgets";

const SHORT_WORDS = 16;

/** A dict as labelled facts, for a game's own screen. */
export function Facts({ fields }: { fields: Fields }) {
  return <FactList entries={useContext(SurroundingsContext).declared.entries(fields)} />;
}

function isSmall({ value, widget }: Entry): boolean {
  if (typeof value !== "string" && typeof value !== "number") return typeof value === "boolean";
  return (wordsFor(value, widget) ?? String(value)).length <= SHORT_WORDS;
}

interface FactListProps {
  entries: readonly Entry[];
  /** They are at the top of a view, where a move may choose a card by its position. */
  top?: boolean;
}

/** Labelled facts. Those that hold nothing are left out. */
export function FactList({ entries, top = false }: FactListProps) {
  const shown = entries.filter(({ value }) => !isEmpty(value));
  if (shown.length === 0) return null;
  const looks = {
    "plain-facts": true,
    flat: shown.every(isSmall),
    single: shown.length === 1,
    "of-player": shown.some(
      ({ name, value }) => /^(player|seat)$/.test(name) && Number.isInteger(value),
    ),
  };
  return (
    <dl class={classes(looks)}>
      {shown.map((entry) => (
        <div key={entry.name} class={isSmall(entry) ? "small" : "large"} data-field={entry.name}>
          <dt class={entry.label ? undefined : "unseen"}>{entry.label || humanise(entry.name)}</dt>
          <dd class={isRecord(entry.value) ? "nested" : undefined}>
            <Fact name={entry.name} value={entry.value} widget={entry.widget} top={top} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface FactProps {
  name: string;
  value: unknown;
  widget?: Widget | undefined;
  top?: boolean;
  /** The target that stands for this item's position in its list. */
  place?: string | undefined;
}

/** What a single value is drawn as: its widget, or else what its name and shape suggest. */
export function useKind(): (name: string, value: unknown, widget?: Widget) => Widget["kind"] {
  const { seats, isCard } = useContext(SurroundingsContext);
  return (name, value, widget) => {
    if (holdsCards(widget)) return "Card";
    if (widget && widget.kind !== "Chosen") return widget.kind;
    if (isCard(value)) return "Card";
    if (isDie(name, value)) return "Die";
    return isSeat(name, value, seats.length) ? "Seat" : "Text";
  };
}

export function Fact({ name, value, widget, top = false, place }: FactProps) {
  const { seats, declared } = useContext(SurroundingsContext);
  const kindOf = useKind();
  if (isEmpty(value)) return <span class="soft">{text.none}</span>;
  if (isRecord(value)) return <FactList entries={declared.entries(value, { name, widget })} />;
  if (widget ? widget.kind === "Board" : isBoard(name, value))
    return <Board name={name} value={value} widget={widget} />;
  if (isList(value)) {
    const each = singular(name);
    const isChip = (item: unknown) =>
      typeof item === "object" || ["Text", "Seat", "Cell"].includes(kindOf(each, item, widget));
    return (
      <ul class="plain-list">
        {value.map((item, position) => (
          <li key={position} class={isChip(item) && !isEmpty(item) ? "chip" : undefined}>
            <Fact
              name={typeof item === "object" ? name : each}
              value={item}
              widget={widget}
              place={top ? placeTarget(name, position) : undefined}
            />
          </li>
        ))}
      </ul>
    );
  }
  // Keyed by the value, so that a new one makes its entrance.
  const key = String(value);
  const kind = kindOf(name, value, widget);
  if (kind === "Card") return <Card key={key} id={key} place={place} />;
  if (kind === "Die") return <Die key={key} face={Number(value)} />;
  if (kind === "Seat") return <SeatName seat={seats[Number(value)]} />;
  const piece =
    widget?.kind === "PieceOf" && own(declared.boardFor(widget)?.widget.pieces ?? {}, key);
  if (piece) return <LoosePiece look={piece} />;
  const yesOrNo = value ? text.yes : text.no;
  const words = wordsFor(key, widget) ?? (widget && widget.kind !== "Chosen" ? key : humanise(key));
  return (
    <bdi key={key} class="plain-value">
      {typeof value === "boolean" ? yesOrNo : words}
    </bdi>
  );
}
