import type { Course } from "../../../kit/learning/lessons";
import type { PublicView, SeatView } from "../view.generated";
import { text } from "./text";

const course: Course<PublicView, SeatView> = {
  options: { ages: 1 },
  seats: ["learner", "easy"],
  goal: text.goal,
  lessons: [
    { id: "homeland", words: text.homeland, scenes: ["homeland"] },
    { id: "isles", words: text.isles, scenes: ["isles"] },
    { id: "objective", words: text.objective, scenes: ["keep"] },
    { id: "draft", words: text.draft, scenes: ["draft"] },
    { id: "spare", words: text.spare, scenes: ["draft"], when: ({ game }) => game.round > 1 },
    { id: "growth", words: text.growth, scenes: ["grow"] },
    { id: "coins", words: text.coins, scenes: ["grow"], rings: ".ge-purse" },
    { id: "expansion", words: text.expansion, scenes: ["expand"] },
    { id: "cities", words: text.cities, scenes: ["expand", "move"], when: hasSpread },
    {
      id: "score",
      words: text.score,
      scenes: ["expand"],
      when: hasSpread,
      rings: ".ge-people:has(.ge-you)",
    },
    { id: "prepare", words: text.prepare, scenes: ["prepare"] },
    { id: "war", words: text.war, scenes: ["war-or-peace"] },
    { id: "attack", words: text.attack, scenes: ["target", "attack"] },
    { id: "last-cards", words: text.lastCards, scenes: ["last-cards"] },
    { id: "end", words: text.end, scenes: ["final"] },
  ],
};
export default course;

function hasSpread({ game }: { game: PublicView }): boolean {
  return (game.peoples[0]?.score.regions ?? 0) > 1;
}
