import { useContext } from "preact/hooks";
import { useDraft } from "../../../kit/drafts";
import type { ScreenProps } from "../../../kit/game";
import { useHint } from "../../../kit/learning/hint";
import { awaitedNames } from "../../../kit/Seat";
import { ChromeContext } from "../../../kit/Stage";
import { toast } from "../../../kit/Toast";
import { findOffer, stepPrompt } from "../../../protocol/offers";
import type { Offer, Option, Values } from "../../../protocol/types";
import type { Declarations } from "../fields/widgets";
import { text } from "../text";
import {
  afterTap,
  fieldFor,
  formOf,
  isCell,
  isReady,
  nextCell,
  type Field,
  type Form,
} from "./form";

/** The move that a player is putting together. */
export interface Move {
  /** The offer that is being filled in. */
  form: Form | undefined;
  /** Every offer that has fields, with those that must be answered first. */
  forms: Form[];
  /** Whether the player has chosen anything yet. */
  isBegun: boolean;
  /** Turn to the offer of this type, and fill in any of its fields. */
  choose: (type: string, values?: Values) => void;
  /** Have the rules say why `values` are not allowed. It never makes a move. */
  askWhy: (values: Values) => void;
  /** Whether a tap on this target chooses something. */
  isOffered: (target: string) => boolean;
  isChosen: (target: string) => boolean;
  /** Tap something that is any of these targets. If none is offered, `why` says what to ask. */
  tap: (targets: string[], why: (field: Field) => Option | undefined) => void;
  send: (offer: Offer, values?: Values) => Promise<void>;
}

export const hasFields = (offer: Offer) => Object.keys(offer.choose).length > 0;

interface Draft {
  type?: string;
  values?: Partial<Record<string, Values>>;
}

/** `shown` holds the targets that the screen draws outside the move's own controls. */
export function useMove(
  { view, act }: ScreenProps,
  declared: Declarations,
  shown: ReadonlySet<string>,
): Move {
  const offers = view.you?.offers ?? [];
  const { sending } = useContext(ChromeContext);
  const [draft, setDraft] = useDraft<Draft>("move", stepPrompt(offers[0]), {});
  const filled = (offer: Offer, more: Values = {}) =>
    formOf(offer, { ...draft.values?.[offer.type], ...more }, declared, shown);
  const forms = offers
    .filter(hasFields)
    .sort((one, other) => Number(one.optional ?? 0) - Number(other.optional ?? 0))
    .map((offer) => filled(offer));
  const chosen = findOffer(offers, draft.type ?? "");
  const form = chosen ? (forms.find(({ offer }) => offer === chosen) ?? filled(chosen)) : forms[0];

  const choose = (type: string, more: Values = {}) =>
    setDraft({ type, values: { ...draft.values, [type]: { ...draft.values?.[type], ...more } } });

  useHint(({ type, ...hinted }) => {
    if (declared.ofMove(type)?.kind !== "SideButton") choose(type, hinted);
  });

  const send = async (offer: Offer, more?: Values) => {
    if (await act(offer, filled(offer, more).values)) setDraft({});
  };

  const askWhy = (tried: Values) => {
    if (!form) {
      const waiting = awaitedNames(view.table);
      const isAsked = offers.some((offer) => !offer.optional);
      if (view.you && !isAsked && waiting.length) toast(text.notYourTurn(waiting));
      else if (offers.length) toast(text.notNow);
      return;
    }
    // No offer has a field of this name, so the server must refuse, and gives the rule's reason.
    const question = { ...form.values, ...tried, "why not": 1 };
    const anything = Object.fromEntries(Object.keys(question).map((name) => [name, {}]));
    void act({ ...form.offer, choose: anything }, question);
  };

  const tap: Move["tap"] = (targets, why) => {
    for (const each of form ? [form, ...forms] : []) {
      const target = targets.find((one) => fieldFor(each, one));
      const field = target && fieldFor(each, target);
      if (!field) continue;
      if (sending && isCell(field)) return;
      const changed = afterTap(each, field, target, each === form);
      choose(each.offer.type, changed);
      if (isCell(field) && isReady(filled(each.offer, changed))) void send(each.offer, changed);
      return;
    }
    const fields = form?.fields.filter((each) => each.targets && why(each) !== undefined) ?? [];
    const field = fields.find((each) => !each.isFilled) ?? fields[0];
    const option = field && why(field);
    if (field && option !== undefined)
      askWhy({ [field.name]: field.chooser.some ? [option] : option });
    else if (form) toast(text.notNow);
    else askWhy({});
  };

  // Once a piece has been picked up, only the cells that it can go to are lit.
  const isUnderWay = form?.fields.some((field) => isCell(field) && field.isFilled);
  const offered = new Set(
    forms.flatMap((each) => {
      const next = !isUnderWay || each === form ? nextCell(each) : undefined;
      const lit = each.fields.filter((field) => !isCell(field) || field === next);
      return lit.flatMap((field) => [...(field.targets?.keys() ?? [])]);
    }),
  );
  const isChosen = (target: string) =>
    form?.fields.some(({ name, targets }) => {
      const option = targets?.get(target);
      return option !== undefined && [form.values[name]].flat().includes(option);
    }) ?? false;

  return {
    form,
    forms,
    isBegun: Boolean(chosen),
    choose,
    askWhy,
    tap,
    send,
    isChosen,
    isOffered: (t) => offered.has(t),
  };
}
