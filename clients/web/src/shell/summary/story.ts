import type { Outcome } from "../../kit/game";
import { nameOf } from "../../kit/Seat";
import type { TableView, View } from "../../protocol/types";
import { loadSummary } from "../gameModules";
import { useContent, useLoaded } from "../loading";
import type { Course } from "../replay/course";
import { isAbandoned } from "../table/controls";
import { text } from "./text";
import { verdictOf, type Finished } from "./verdict/verdict";

/** How a game ended, in the words and figures that both the page and its picture show. */
export type Story = Required<Outcome> & { verdict: string; winners: number[]; occasion: string };

export function useStory(view: View, title: string, course: Course | undefined): Story {
  const { table } = view;
  const summarise = useLoaded("outcome", table.game, loadSummary).value?.default;
  const { content } = useContent(table);
  const own = content && !isAbandoned(table) ? summarise?.({ view, ...content }) : undefined;
  return {
    ...verdictOf(table),
    ...plainOutcome(table),
    ...own,
    occasion: course
      ? text.occasion(title, new Date(course.at), course.last - course.first)
      : title,
  };
}

export const teamOf = ({ standings }: Finished, seat: number) =>
  standings?.teams.find(({ seats }) => seats.includes(seat));

/** A seat's own score. One that several seats share is in the headline instead. */
export function totalOf(table: Finished, seat: number): number | undefined {
  const scores = table.result?.scores;
  const alone = table.standings?.kind === "solo" ? teamOf(table, seat)?.score : undefined;
  const total: unknown = Array.isArray(scores) ? scores[seat] : alone;
  return typeof total === "number" ? total : undefined;
}

/** What any game's result may say, by convention: a `text`, and `scores` in seat order. */
function plainOutcome(table: TableView): Required<Outcome> {
  const { text: why } = (table.result ?? {}) as { text?: unknown };
  const rows = table.seats.flatMap(({ colour }, seat) => {
    const total = totalOf(table, seat);
    return total !== undefined ? [{ name: nameOf(table, seat), colour, total, seat }] : [];
  });
  const place = ({ seat }: { seat: number }) => teamOf(table, seat)?.place ?? 0;
  return {
    why: typeof why === "string" ? why : "",
    sources: [],
    scores: rows.sort((one, other) => place(one) - place(other) || other.total - one.total),
  };
}
