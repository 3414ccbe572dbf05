import { useContext } from "preact/hooks";
import { Choices, Stepper, TextArea } from "../../../kit/fields";
import { optionsOf, toggled } from "../../../protocol/offers";
import type { Option, Value } from "../../../protocol/types";
import { SurroundingsContext } from "../context";
import { singular } from "../fields/conventions";
import { Fact, FactList, useKind } from "../fields/Facts";
import { humanise, labelFor } from "../fields/humanise";
import { wordsFor } from "../fields/widgets";
import { Card } from "../pieces/Card";
import { text } from "../text";
import type { Field } from "./form";

const MOST_NUMBERS_LISTED = 6;

/** A control always has a label, even where a view's field of the same name shows none. */
export const labelOf = ({ name, widget }: Pick<Field, "name" | "widget">) =>
  (widget?.label ?? "") || labelFor(name);

interface ControlProps {
  field: Pick<Field, "name" | "chooser" | "widget">;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** The control for a field that cannot be filled in by tapping things where they lie. */
export function Control({ field, value, onChange }: ControlProps) {
  const { seats, seatFacts } = useContext(SurroundingsContext);
  const kindOf = useKind();
  const { name, chooser } = field;
  const widget = field.widget?.kind === "Hidden" ? undefined : field.widget;
  const { one, some, min = 0, max = Infinity } = chooser;
  const label = some ? text.pick(labelOf(field), min, max) : labelOf(field);
  if (chooser.text !== undefined)
    return <TextArea label={label} value={String(value)} most={chooser.text} onChange={onChange} />;
  if (!one && !some && max - min >= (widget?.kind === "Seat" ? seats.length : MOST_NUMBERS_LISTED))
    return (
      <div class="plain-stepper">
        <Stepper label={label} value={Number(value)} min={min} max={max} onChange={onChange} />
      </div>
    );

  const options: readonly Option[] =
    (one ?? some) ? optionsOf(chooser) : Array.from({ length: max - min + 1 }, (_, n) => min + n);
  const chosen = [value ?? []].flat();
  const tap = (option: Option) => onChange(some ? toggled(chosen, option, max) : option);
  // As in a view, `dice` is a count of them.
  const each = name === "target" ? "seat" : name.endsWith("dice") ? name : singular(name);
  const kinds = options.map((option) => kindOf(each, option, widget));
  if (kinds.every((kind) => kind === "Card")) {
    return (
      <fieldset class="field">
        <legend>{label}</legend>
        <div class="plain-cards">
          {options.map((id) => (
            <Card
              key={id}
              id={String(id)}
              choice={{ isChosen: chosen.includes(id), onTap: () => tap(id) }}
            />
          ))}
        </div>
      </fieldset>
    );
  }
  const isPictured = kinds.every((kind) => ["Die", "Seat", "PieceOf"].includes(kind));
  const show = (option: Option) => {
    if (isPictured) return <Fact name={each} value={option} widget={widget} />;
    return wordsFor(option, widget) ?? (widget ? String(option) : humanise(option));
  };
  return (
    <div class={kinds[0] === "Die" && isPictured ? "plain-dice" : undefined}>
      <Choices label={label} options={options} chosen={chosen} show={show} onTap={tap} />
      {/* On a phone the players have scrolled out of sight, and the next choice is about one. */}
      {chooser.then && kinds.every((kind) => kind === "Seat") && (
        <div class="plain-about">
          {options.map((seat) => (
            <div key={seat} class={seat === value ? undefined : "plain-reserved"}>
              <FactList entries={seatFacts[Number(seat)] ?? []} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
