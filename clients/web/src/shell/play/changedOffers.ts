import { useMemo } from "preact/hooks";
import { stepPrompt } from "../../protocol/offers";
import type { Offer } from "../../protocol/types";

/** A tap this soon after an offer's terms were replaced was aimed at the old ones. */
const REACTION_MS = 700;

/** Notes when each offer was replaced in place by one of the same type with other terms. */
export class ChangedOffers {
  private shown: readonly Offer[] = [];
  private readonly changedAt = new Map<string, number>();

  see(offers: readonly Offer[], now: number): void {
    for (const offer of offers) {
      const old = this.shown.find(({ type }) => type === offer.type);
      if (!old || stepPrompt(old) !== stepPrompt(offer)) this.changedAt.delete(offer.type);
      else if (old.prompt !== offer.prompt) this.changedAt.set(offer.type, now);
    }
    this.shown = offers;
  }

  isTooFresh({ type }: Offer, now: number): boolean {
    return now - (this.changedAt.get(type) ?? -Infinity) < REACTION_MS;
  }
}

export function useChangedOffers(offers: readonly Offer[]): (offer: Offer) => boolean {
  const changed = useMemo(() => new ChangedOffers(), []);
  changed.see(offers, performance.now());
  return (offer) => changed.isTooFresh(offer, performance.now());
}
