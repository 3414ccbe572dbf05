import type { Outcome, StorybookProps } from "../../kit/game";
import { SOURCES } from "./sources";
import { text } from "./text";
import type { Faces, PublicView } from "./view.generated";
import { readWorld, type People } from "./world";

export default function summarise(props: StorybookProps<PublicView, unknown, Faces>): Outcome {
  const act = () => Promise.resolve(false);
  const { game, peoples } = readWorld({
    ...props,
    view: { ...props.view, you: null },
    news: [],
    act,
  });
  const placeOf = ({ index }: People) => game.final?.places[index] ?? 0;
  const ranked = peoples.toSorted((one, other) => placeOf(one) - placeOf(other));
  return {
    why: game.solo ? text.summary.solo(game.solo.score) : margin(ranked, placeOf),
    sources: SOURCES.map(([source]) => text.sources[source]),
    scores: ranked.map(({ name, colour, score }) => ({
      name,
      colour,
      total: score.total,
      parts: SOURCES.map(([source]) => score[source]),
    })),
  };
}

/** By how much the winner beat the next, and where most of that came from. */
function margin([first, second]: People[], placeOf: (people: People) => number): string {
  if (!first || !second) return "";
  const [won, lost] = [first.score, second.score];
  if (placeOf(first) === placeOf(second)) return text.summary.shared(won.total);
  if (won.total === lost.total) return text.summary.tied(won.total);
  const lead = (source: keyof typeof won) => won[source] - lost[source];
  const most = SOURCES.map(([source]) => source).reduce((a, b) => (lead(b) > lead(a) ? b : a));
  return text.summary.margin(won.total, lost.total, second.name, most, lead(most));
}
