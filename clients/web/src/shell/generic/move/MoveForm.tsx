import { useContext, useEffect } from "preact/hooks";
import { Button } from "../../../kit/Button";
import { Choices } from "../../../kit/fields";
import { Sheet } from "../../../kit/Sheet";
import { useHasActions } from "../../../kit/showing";
import { ActionBar, MainAction } from "../../../kit/Stage";
import { fieldsAfter, findOffer } from "../../../protocol/offers";
import type { Offer } from "../../../protocol/types";
import { SurroundingsContext } from "../context";
import { text, type Instruction } from "../text";
import { wantsSquare } from "./cells";
import { Control, labelOf } from "./Control";
import { followUp, isCell, nextCell, type Field, type Form } from "./form";
import { MoreMoves } from "./MoreMoves";
import { hasFields, type Move } from "./useMove";

const BUTTONS_UNDER_THE_THUMB = 2;

interface MoveFormProps {
  /** The offers that have controls. */
  offers: readonly Offer[];
  /** Those with no fields that are kept out of the main action's way. */
  aside: readonly Offer[];
  move: Move;
  hasBoard: boolean;
}

/** What to tap for a field that is filled in where things lie. */
function instruction(field: Field, { fields }: Form): Instruction {
  const { widget, chooser } = field;
  const [min, max] = chooser.some ? [chooser.min ?? 0, chooser.max ?? 1] : [1, 1];
  if (widget?.label && widget.kind !== "Hand") return { ask: widget.label, first: widget.label };
  if (widget?.kind === "Seat") return text.tapPlayers(min, max);
  if (widget?.kind !== "Cell") return text.tapCards(min, max);
  if (chooser.some) return text.tapCells(min, max);
  if (fields.find(isCell) !== field) return text.tapDestination;
  return chooser.then || fields.filter(isCell).length > 1 ? text.tapPiece : text.tapCells(1, 1);
}

/** The controls for whatever cannot be chosen by tapping it on the table, and the main action. */
export function MoveForm({ offers, aside, move, hasBoard }: MoveFormProps) {
  const { declared, parts } = useContext(SurroundingsContext);
  const hasActions = useHasActions();
  const seldom = aside.filter(({ type }) => declared.ofMove(type)?.kind === "SideButton");
  const small = aside.filter((each) => !seldom.includes(each));
  const isListed = (each: Form | undefined) => each && offers.includes(each.offer);
  const form = [move.form, ...move.forms].find(isListed);
  const [offer, fields, values] = [form?.offer, form?.fields ?? [], form?.values ?? {}];
  const forms = offers.filter(hasFields);
  const bare = offers.filter((each) => !hasFields(each));
  const buttons = bare.length + Math.min(forms.length, 1) <= BUTTONS_UNDER_THE_THUMB ? bare : [];
  const listed = offers.filter((each) => !buttons.includes(each));

  const isHidden = ({ widget }: Pick<Field, "widget">) => parts.Board && widget?.kind === "Hidden";
  const tapFor = (field: Field) => {
    if (form && field.targets) return instruction(field, form);
    if (isHidden(field)) return text.chooseOnTable;
    const isSquare = hasBoard && wantsSquare(offer) && ["row", "column"].includes(field.name);
    return isSquare && text.tapSquare;
  };
  const last = form && followUp(form);
  const controls = fields.filter((field) => !tapFor(field) && field !== last);
  // Room is kept for the fields that a choice will open, so that nothing moves under the finger.
  const upcoming = controls
    .filter(({ name }) => values[name] === undefined)
    .flatMap(({ chooser }) => Object.entries(fieldsAfter(chooser, chooser.one?.[0])))
    .map(([name, chooser]) => ({ name, chooser, widget: declared.of(name, offer?.type) }))
    .filter((field) => !isHidden(field) && field.widget?.kind !== "Cell");
  // A field that opens below the fold would be sent with a value that nobody saw.
  const asked = [offer?.prompt, offer?.type, ...controls.map(({ name }) => name)].join();
  const isWanted = !offer?.optional || move.isBegun;
  useEffect(() => {
    if (isWanted) document.querySelector(".plain-move")?.scrollIntoView({ block: "nearest" });
  }, [asked, isWanted]);
  const unfilled = fields.find((field) => !field.isFilled);
  const tap = unfilled && tapFor(unfilled);
  const blocked = tap ? tap.first : unfilled && text.incomplete(labelOf(unfilled));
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
            controls.map((field) => (
              <Control
                key={`${offer.type}.${field.name}`}
                field={field}
                value={values[field.name]}
                onChange={(value) => move.choose(offer.type, { [field.name]: value })}
              />
            ))}
          {upcoming.map((field) => (
            <div key={field.name} class="plain-reserved">
              <Control field={field} value="" onChange={() => undefined} />
            </div>
          ))}
        </div>
      )}
      {form && last && !last.isFilled && <FollowUp form={form} field={last} move={move} />}
      {small.length > 0 && hasActions && (
        <div class="plain-aside">
          {small.map((each) => (
            <Button key={each.type} move={{ type: each.type }} onClick={() => move.send(each)}>
              {each.label}
            </Button>
          ))}
        </div>
      )}
      <ActionBar>
        {buttons.map((each) => (
          <MainAction
            key={each.type}
            class={offer && isWanted ? "button plain" : "button main"}
            move={{ type: each.type }}
            onClick={() => move.send(each)}
          >
            {each.label}
          </MainAction>
        ))}
        {listed.length > 0 && (
          <MainAction
            class={isWanted ? "button main" : "button plain"}
            blocked={offer ? blocked : text.incomplete(text.moves)}
            move={offer && { ...values, type: offer.type }}
            onClickCapture={() => (blocked || !offer) && showControls(Boolean(tap))}
            onClick={() => offer && move.send(offer)}
          >
            {isWanted && tap ? tap.ask : (offer?.label ?? text.moves)}
          </MainAction>
        )}
        {seldom.length > 0 && <MoreMoves offers={seldom} move={move} />}
      </ActionBar>
    </>
  );
}

/** What is still to be filled in may have scrolled out of sight. */
function showControls(isOnTable: boolean) {
  const places = document.querySelectorAll(isOnTable ? ".plain-screen .offered" : ".plain-move");
  places[places.length - 1]?.scrollIntoView({ block: "center" });
}

/** The choice that follows a piece's move. Making it sends the move. */
function FollowUp({ form, field, move }: { form: Form; field: Field; move: Move }) {
  const { offer } = form;
  const goBack = () => move.choose(offer.type, { [nextCell(form)?.name ?? ""]: undefined });
  const finish = (value: Form["values"][string]) => {
    move.choose(offer.type, { [field.name]: value });
    void move.send(offer, { [field.name]: value });
  };
  return (
    <Sheet title={offer.label} onClose={goBack}>
      <Control field={field} value={undefined} onChange={finish} />
    </Sheet>
  );
}
