/** A game's `drawn_as`, as `engine/widgets.py` defines it. */

import type { Option } from "../../../protocol/types";
import { labelFor } from "./humanise";

export interface PieceLook {
  name: string;
  shape: string;
  /** A colour's name, or a seat's number. */
  colour: string | number;
  text: string;
  picture: string;
}

export interface BoardWidget {
  kind: "Board";
  grid: "square" | "hex" | "hex-rhombus" | "hex-centred";
  pieces: Partial<Record<Option, PieceLook>>;
  chequered: boolean;
  coordinates: boolean;
  upward: boolean;
  turns: number[];
}

export type Widget = { label?: string | null } & (
  | { kind: "Card" | "Hand" | "Chosen" | "Die" | "Seat" | "Score" | "Hidden" }
  | { kind: "Text"; words: Partial<Record<Option, string>> }
  | { kind: "PerSeat"; each: Widget | null }
  | { kind: "Index"; of: string; first: number }
  | { kind: "Cell"; of: string; mark: "last" | "alert" }
  | { kind: "PieceOf"; of: string }
  | { kind: "SideButton"; confirm: string }
  | BoardWidget
);

/** A field of a view, with the widget that was declared for it or for what holds it. */
export interface Entry {
  name: string;
  label: string;
  value: unknown;
  widget: Widget | undefined;
}

/** A key's value, unless every object has that key: a field may be called `constructor`. */
export const own = <T>(record: Partial<Record<Option, T>>, key: Option): T | undefined =>
  Object.prototype.hasOwnProperty.call(record, key) ? record[key] : undefined;

export class Declarations {
  constructor(private readonly widgets: Partial<Record<string, Widget>> = {}) {}

  /** `parent` is the dict or the type of move that has the field. */
  of(name: string, parent?: string): Widget | undefined {
    return (parent ? own(this.widgets, `${parent}.${name}`) : undefined) ?? own(this.widgets, name);
  }

  has(kind: Widget["kind"]): boolean {
    return Object.values(this.widgets).some((widget) => widget?.kind === kind);
  }

  ofMove(type: string): Widget | undefined {
    return own(this.widgets, `${type}()`);
  }

  /** The board that a `Cell` or a `PieceOf` belongs to. */
  boardFor({ of }: { of: string }): { name: string; widget: BoardWidget } | undefined {
    for (const [name, widget] of Object.entries(this.widgets))
      if (widget?.kind === "Board" && (!of || of === name)) return { name, widget };
    return undefined;
  }

  /** The fields of a dict. Those with no widget of their own take the dict's. */
  entries(fields: object, parent?: Pick<Entry, "name" | "widget">): Entry[] {
    return Object.entries(fields).flatMap(([name, value]: [string, unknown]) => {
      const declared = this.of(name, parent?.name);
      const label = declared?.label ?? wordsFor(name, parent?.widget) ?? labelFor(name);
      const widget = declared ?? parent?.widget;
      return widget?.kind === "Hidden" ? [] : { name, label, value, widget };
    });
  }
}

export const wordsFor = (value: Option, widget: Widget | undefined) =>
  widget?.kind === "Text" ? own(widget.words, value) : undefined;
