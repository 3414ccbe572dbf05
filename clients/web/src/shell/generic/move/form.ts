/** An offer as far as it has been filled in, and what a tap on a target does to it. */

import { accepts, fieldsAfter, optionsOf, toggled } from "../../../protocol/offers";
import type { Chooser, Fields, Offer, Option, Value, Values } from "../../../protocol/types";
import type { Declarations, Widget } from "../fields/widgets";
import { targetOf } from "./targets";

export interface Field {
  name: string;
  chooser: Chooser;
  widget: Widget | undefined;
  isFilled: boolean;
  /** For a field that is filled in by tapping things where they lie, the option that each gives. */
  targets: ReadonlyMap<string, Option> | undefined;
}

export interface Form {
  offer: Offer;
  /** The offer's fields, as far as the choices made have opened them. */
  fields: Field[];
  values: Values;
}

export const isCell = ({ widget, targets }: Field) => Boolean(targets) && widget?.kind === "Cell";

/** What a field holds, given what was last put in a field of that name. */
function current(chooser: Chooser, drafted: Value | undefined, widget: Widget | undefined) {
  const { one, some, min = 0 } = chooser;
  if (some)
    return typeof drafted === "object" ? drafted.filter((option) => some.includes(option)) : [];
  if (chooser.text !== undefined) return typeof drafted === "string" ? drafted : "";
  if (accepts(chooser, drafted)) return drafted;
  // A piece with only one square to go to still waits for the tap that sends it there.
  if (one) return one.length === 1 && widget?.kind !== "Cell" ? one[0] : undefined;
  return min;
}

/** A `number` can be tapped too, if it counts seats or positions. */
function tappableOptions(chooser: Chooser, widget: Widget | undefined): readonly Option[] {
  const { one, some, min = 0, max = -1 } = chooser;
  if (one ?? some ?? !(widget?.kind === "Seat" || widget?.kind === "Index"))
    return optionsOf(chooser);
  return Array.from({ length: max - min + 1 }, (_, step) => min + step);
}

/** `shown` holds the targets that the screen draws outside the move's own controls. */
export function formOf(
  offer: Offer,
  draft: Values,
  declared: Declarations,
  shown: ReadonlySet<string>,
): Form {
  const fields: Field[] = [];
  let values: Values = {};
  const taken = new Set<string>();
  const open = (choosers: Fields) => {
    for (const [name, chooser] of Object.entries(choosers)) {
      const widget = declared.of(name, offer.type);
      const options = tappableOptions(chooser, widget);
      const targets = new Map(options.map((o) => [targetOf(o, widget, declared) ?? "", o]));
      const isInPlace =
        options.length > 0 && [...targets.keys()].every((t) => shown.has(t) && !taken.has(t));
      // A card stands for only one field, so a later field lists its own. Cells are tapped in turn.
      if (isInPlace && widget?.kind !== "Cell") for (const each of targets.keys()) taken.add(each);
      const isUntapped = isInPlace && !chooser.one && !chooser.some && draft[name] === undefined;
      const value = isUntapped ? undefined : current(chooser, draft[name], widget);
      const isFilled = accepts(chooser, value);
      fields.push({ name, chooser, widget, isFilled, targets: isInPlace ? targets : undefined });
      values = { ...values, [name]: value };
      open(fieldsAfter(chooser, value));
    }
  };
  open(offer.choose);
  return { offer, fields, values };
}

/** The cell that is asked for next, or the last one if all have been chosen. */
export function nextCell({ fields }: Form): Field | undefined {
  const cells = fields.filter(isCell);
  return cells.find((field) => !field.isFilled) ?? cells[cells.length - 1];
}

/** The field that a tap on `target` fills in. Going back to an earlier cell is allowed. */
export function fieldFor(form: Form, target: string): Field | undefined {
  const next = nextCell(form);
  const cells = form.fields.slice(0, next ? form.fields.indexOf(next) + 1 : 0).filter(isCell);
  const others = form.fields.filter((field) => !isCell(field));
  return [...cells.reverse(), ...others].find((field) => field.targets?.has(target));
}

/** The fields that a tap on `target` changes. Tapping what is chosen puts it back. */
export function afterTap(form: Form, field: Field, target: string, isCurrent: boolean): Values {
  const { name, chooser } = field;
  const option = field.targets?.get(target) ?? "";
  const chosen = [form.values[name] ?? []].flat();
  if (chooser.some) return { [name]: toggled(chosen, option, chooser.max) };
  const isAgain = isCurrent && chosen.includes(option);
  if (!isCell(field)) return { [name]: isAgain ? undefined : option };

  const later = form.fields
    .slice(form.fields.indexOf(field) + 1)
    .filter((each) => isCell(each) || !(each.name in form.offer.choose));
  // A hint chooses every cell, and the player may well tap the same ones to follow it.
  const isFollowing = isRoute(form) && nextCell(form)?.isFilled;
  return {
    ...Object.fromEntries(later.map((each) => [each.name, undefined])),
    [name]: isAgain && !isFollowing ? undefined : option,
  };
}

/** Whether the move goes from cell to cell, so that its last tap sends it. */
function isRoute({ fields }: Form): boolean {
  const cells = fields.filter(isCell);
  return cells.length > 1 && cells.every(({ chooser }) => chooser.one);
}

const afterCells = (form: Form) => {
  const last = nextCell(form);
  return last?.isFilled && isRoute(form) && form.fields.slice(form.fields.indexOf(last) + 1);
};

/** Whether a tap on a cell that left the form like this should send it. */
export function isReady(form: Form): boolean {
  const rest = afterCells(form);
  const leavesNoChoice = rest && rest.every(({ chooser }) => chooser.one?.length === 1);
  return Boolean(leavesNoChoice) && form.fields.every((field) => field.isFilled);
}

/** The one choice that follows the cells of a route, such as a promotion. */
export function followUp(form: Form): Field | undefined {
  const [field, ...more] = afterCells(form) || [];
  if (!field?.chooser.one || field.targets || more.length > 0) return undefined;
  const opensMore = Object.keys(field.chooser.then ?? {}).length > 0;
  const isLast = form.fields.every((each) => each === field || each.isFilled);
  return isLast && !opensMore ? field : undefined;
}
