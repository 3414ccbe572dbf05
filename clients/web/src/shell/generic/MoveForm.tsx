import { useContext, useEffect } from "preact/hooks";
import { Choices, Stepper, TextArea } from "../../kit/fields";
import { ActionBar, MainAction } from "../../kit/Stage";
import { accepts, fieldsAfter, findOffer, optionsOf, toggled } from "../../protocol/offers";
import type { Chooser, Offer, Option, Value } from "../../protocol/types";
import { Card } from "./Card";
import { SurroundingsContext } from "./context";
import { isDie, isSeat, singular } from "./conventions";
import { Fact } from "./Facts";
import { wantsSquare } from "./Grid";
import { humanise } from "./humanise";
import { text } from "./text";
import { hasFields, type Field, type Move } from "./useMove";

const MOST_NUMBERS_LISTED = 6;
const BUTTONS_UNDER_THE_THUMB = 2;

interface MoveFormProps {
  offers: readonly Offer[];
  move: Move;
  hasBoard: boolean;
}

/** The controls for whatever cannot be chosen by tapping it on the table, and the main action. */
export function MoveForm({ offers, move, hasBoard }: MoveFormProps) {
  const { offer, fields, values, inPlace } = move;
  const forms = offers.filter(hasFields);
  const bare = offers.filter((each) => !hasFields(each));
  const buttons = bare.length + Math.min(forms.length, 1) <= BUTTONS_UNDER_THE_THUMB ? bare : [];
  const listed = offers.filter((each) => !buttons.includes(each));

  const tapFor = (field: Field) => {
    const [name, { one, min = 0, max = 1 }] = field;
    if (inPlace.includes(field)) return one ? text.tapCards(1, 1) : text.tapCards(min, max);
    return hasBoard && wantsSquare(offer) && ["row", "column"].includes(name) && text.tapSquare;
  };
  const controls = fields.filter((field) => !tapFor(field));
  // Room is kept for the fields that a choice will open, so that nothing moves under the finger.
  const upcoming = controls.flatMap(([name, chooser]) =>
    values[name] === undefined ? Object.entries(fieldsAfter(chooser, chooser.one?.[0])) : [],
  );
  // A field that opens below the fold would be sent with a value that nobody saw.
  const asked = [offer?.prompt, offer?.type, ...controls.map(([name]) => name)].join();
  useEffect(() => {
    document.querySelector(".plain-move")?.scrollIntoView({ block: "nearest" });
  }, [asked]);
  const unfilled = fields.find(([name, chooser]) => !accepts(chooser, values[name]));
  const tap = unfilled && tapFor(unfilled);
  const blocked = tap ? text.first(tap) : unfilled && text.incomplete(humanise(unfilled[0]));
  return (
    <>
      {(listed.length > 1 || controls.length > 0) && (
        <div class="plain-move stack">
          {listed.length > 1 && (
            <Choices
              label={text.moves}
              options={listed.map((each) => each.type)}
              chosen={offer ? [offer.type] : []}
              show={(type) => findOffer(offers, type)?.label}
              onTap={(type) => move.choose(type)}
            />
          )}
          {offer &&
            controls.map(([name, chooser]) => (
              <Control
                key={`${offer.type}.${name}`}
                name={name}
                chooser={chooser}
                value={values[name]}
                onChange={(value) => move.choose(offer.type, { [name]: value })}
              />
            ))}
          {upcoming.map(([name, chooser]) => (
            <div key={name} class="plain-reserved">
              <Control name={name} chooser={chooser} value="" onChange={() => undefined} />
            </div>
          ))}
        </div>
      )}
      <ActionBar>
        {buttons.map((each) => (
          <MainAction
            key={each.type}
            class={offer ? "button plain" : "button main"}
            move={{ type: each.type }}
            onClick={() => move.send(each)}
          >
            {each.label}
          </MainAction>
        ))}
        {listed.length > 0 && (
          <MainAction
            blocked={offer ? blocked : text.incomplete(text.moves)}
            move={offer && { ...values, type: offer.type }}
            onClickCapture={() => (blocked || !offer) && showControls(Boolean(tap))}
            onClick={() => offer && move.send(offer)}
          >
            {tap || (offer?.label ?? text.moves)}
          </MainAction>
        )}
      </ActionBar>
    </>
  );
}

/** What is still to be filled in may have scrolled out of sight. */
function showControls(isOnTable: boolean) {
  const place = isOnTable ? ".plain-screen .offered" : ".plain-move";
  [...document.querySelectorAll(place)].at(-1)?.scrollIntoView({ block: "center" });
}

interface ControlProps {
  name: string;
  chooser: Chooser;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

function Control({ name, chooser, value, onChange }: ControlProps) {
  const { seats, isCard } = useContext(SurroundingsContext);
  const { one, some, min = 0, max = Infinity } = chooser;
  const label = some ? text.pick(humanise(name), min, max) : humanise(name);
  if (chooser.text !== undefined)
    return <TextArea label={label} value={String(value)} most={chooser.text} onChange={onChange} />;
  if (!one && !some && max - min >= MOST_NUMBERS_LISTED)
    return <Stepper label={label} value={Number(value)} min={min} max={max} onChange={onChange} />;

  const options: readonly Option[] =
    (one ?? some) ? optionsOf(chooser) : Array.from({ length: max - min + 1 }, (_, n) => min + n);
  const chosen = [value ?? []].flat();
  const tap = (option: Option) => onChange(some ? toggled(chosen, option, max) : option);
  if (options.every(isCard)) {
    return (
      <fieldset class="field">
        <legend>{label}</legend>
        <div class="plain-cards">
          {options.map((id) => (
            <Card
              key={id}
              id={id}
              choice={{ isChosen: chosen.includes(id), onTap: () => tap(id) }}
            />
          ))}
        </div>
      </fieldset>
    );
  }
  // As in a view, `dice` is a count of them.
  const kind = name === "target" ? "seat" : name.endsWith("dice") ? name : singular(name);
  const isPictured = options.every((each) => isDie(kind, each) || isSeat(kind, each, seats.length));
  return (
    <Choices
      label={label}
      options={options}
      chosen={chosen}
      show={(option) => (isPictured ? <Fact name={kind} value={option} /> : humanise(option))}
      onTap={tap}
    />
  );
}
