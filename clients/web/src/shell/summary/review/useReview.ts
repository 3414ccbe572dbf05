import { useEffect, useState } from "preact/hooks";
import { backoff } from "../../../protocol/backoff";
import { fetchReview } from "../../../protocol/history";
import { Refused } from "../../../protocol/http";
import type { Review } from "../../../protocol/messages.generated";

const POLL_MS = 1000;

export interface Reviewed {
  review?: Review;
  error?: unknown;
}

/** A finished game's review, as far as the server has worked it out. */
export function useReview(code: string): Reviewed {
  const [state, setState] = useState<Reviewed>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    const later = (ms: number, failures: number) => {
      if (isWanted) timer = setTimeout(() => void ask(failures), ms);
    };
    const ask = async (failures: number) => {
      try {
        const review = await fetchReview(code);
        // Only the server that is doing the work has the chart before the end.
        setState(({ review: held }) => ({
          review: review.chances.length ? review : { ...review, chances: held?.chances ?? [] },
        }));
        if (review.progress < 1) later(POLL_MS, 0);
      } catch (error) {
        setState(({ review }) => ({ review, error }));
        if (!(error instanceof Refused)) later(POLL_MS + backoff(failures), failures + 1);
      }
    };
    void ask(0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [code]);
  return state;
}
