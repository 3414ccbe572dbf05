import { useDraft } from "../../kit/drafts";
import type { ScreenProps } from "../../kit/game";
import { useHint } from "../../kit/learning/hint";
import { awaitedNames } from "../../kit/Seat";
import { toast } from "../../kit/Toast";
import {
  accepts,
  fieldsAfter,
  findOffer,
  openFields,
  optionsOf,
  toggled,
} from "../../protocol/offers";
import type { Chooser, Fields, Offer, Option, Value, Values } from "../../protocol/types";
import { text } from "./text";

export type Field = [name: string, chooser: Chooser];

/** The move that a player is putting together. */
export interface Move {
  /** The offer that is being filled in. */
  offer: Offer | undefined;
  /** Its fields, as far as the choices made have opened them. */
  fields: Field[];
  values: Values;
  /** The fields that are filled in by tapping cards where they lie. */
  inPlace: Field[];
  /** Turn to the offer of this type, and fill in any of its fields. */
  choose: (type: string, values?: Values) => void;
  /** Have the rules say why `values` are not allowed. It never makes a move. */
  askWhy: (values: Values) => void;
  isOffered: (card: string) => boolean;
  isChosen: (card: string) => boolean;
  tapCard: (card: string) => void;
  send: (offer: Offer) => Promise<void>;
}

/** What a field holds, given what was last put in a field of that name. */
function current(chooser: Chooser, drafted: Value | undefined): Value | undefined {
  const { one, some, min = 0 } = chooser;
  if (some)
    return typeof drafted === "object" ? drafted.filter((option) => some.includes(option)) : [];
  if (chooser.text !== undefined) return typeof drafted === "string" ? drafted : "";
  if (accepts(chooser, drafted)) return drafted;
  if (one) return one.length === 1 ? one[0] : undefined;
  return min;
}

function settled(fields: Fields, draft: Values): Values {
  let values: Values = {};
  for (const [name, chooser] of Object.entries(fields)) {
    const value = current(chooser, draft[name]);
    values = { ...values, [name]: value, ...settled(fieldsAfter(chooser, value), draft) };
  }
  return values;
}

/** A card can stand for only one field, so a later field with the same cards lists its own. */
function tappable(fields: Field[], shown: ReadonlySet<Option>): Field[] {
  const free = new Set(shown);
  return fields.filter(([, chooser]) => {
    const options = optionsOf(chooser);
    const isShown = options.length > 0 && options.every((option) => free.has(option));
    if (isShown) for (const option of options) free.delete(option);
    return isShown;
  });
}

export const hasFields = (offer: Offer) => Object.keys(offer.choose).length > 0;

const holding = (fields: Field[], card: string) =>
  fields.find(([, chooser]) => optionsOf(chooser).includes(card));

/** `shown` holds the cards that the screen draws outside the move's own controls. */
export function useMove({ view, act }: ScreenProps, shown: ReadonlySet<string>): Move {
  const offers = view.you?.offers ?? [];
  const [draft, setDraft] = useDraft<{ type?: string; values?: Partial<Record<string, Values>> }>(
    "move",
    offers[0]?.prompt ?? -1,
    {},
  );
  const offer = findOffer(offers, draft.type ?? "") ?? offers.find(hasFields);
  const stateOf = (each: Offer | undefined) => {
    const values = settled(each?.choose ?? {}, draft.values?.[each?.type ?? ""] ?? {});
    const fields = openFields(each?.choose ?? {}, values);
    return { values, fields, inPlace: tappable(fields, shown) };
  };
  const { values, fields, inPlace } = stateOf(offer);
  const offering = (card: string) =>
    [offer, ...offers].find((each) => holding(stateOf(each).inPlace, card));
  const offered = new Set(
    offers.flatMap((each) => stateOf(each).inPlace.flatMap(([, chooser]) => optionsOf(chooser))),
  );

  const choose = (type: string, more: Values = {}) =>
    setDraft({ type, values: { ...draft.values, [type]: { ...draft.values?.[type], ...more } } });

  useHint(({ type, ...hinted }) => choose(type, hinted));

  const askWhy = (tried: Values) => {
    if (!offer) {
      const waiting = awaitedNames(view.table);
      if (offers.length) toast(text.notNow);
      else if (view.you && waiting.length) toast(text.notYourTurn(waiting));
      return;
    }
    // No offer has a field of this name, so the server must refuse, and gives the rule's reason.
    const question = { ...values, ...tried, "why not": 1 };
    const anything = Object.fromEntries(Object.keys(question).map((name) => [name, {}]));
    void act({ ...offer, choose: anything }, question);
  };

  const tapCard = (card: string) => {
    const wanting = offering(card);
    const state = stateOf(wanting);
    const [name, chooser] = holding(state.inPlace, card) ?? [];
    if (wanting && name && chooser) {
      const chosen = [state.values[name] ?? []].flat();
      const isAgain = wanting === offer && chosen.includes(card);
      const single = isAgain ? undefined : card;
      choose(wanting.type, { [name]: chooser.some ? toggled(chosen, card, chooser.max) : single });
    } else if (inPlace[0]) {
      askWhy({ [inPlace[0][0]]: inPlace[0][1].some ? [card] : card });
    } else if (offer) toast(text.notNow);
    else askWhy({});
  };

  return {
    offer,
    fields,
    values,
    inPlace,
    choose,
    askWhy,
    tapCard,
    isOffered: (card) => offered.has(card),
    isChosen: (card) => inPlace.some(([name]) => [values[name]].flat().includes(card)),
    send: async (sent) => {
      if (await act(sent, stateOf(sent).values)) setDraft({});
    },
  };
}
