import type { Course } from "../../../kit/learning/lessons";
import type { PublicView, SeatView } from "../view.generated";
import { text } from "./text";

const course: Course<PublicView, SeatView> = {
  options: { eras: 1 },
  seats: ["learner", "easy", "easy"],
  goal: text.goal,
  lessons: [
    { id: "agenda", words: text.agenda, scenes: ["agenda"] },
    { id: "give", words: text.give, scenes: ["select"], rings: ".nw-hand" },
    { id: "reminder", words: text.reminder, scenes: ["select"], rings: ".nw-agenda-button" },
    { id: "decree", words: text.decree, scenes: ["select"], when: ({ game }) => game.decree },
    {
      id: "corruption",
      words: text.corruption,
      scenes: ["select"],
      when: ({ game }) => game.number > 2,
    },
    { id: "listen", words: text.listen, scenes: ["tell-read"] },
    { id: "place", words: text.place, scenes: ["tell-place"] },
    { id: "write", words: text.write, scenes: ["tell-write"] },
    { id: "vote", words: text.vote, scenes: ["vote"] },
    { id: "tie", words: text.tie, scenes: ["tie"] },
    { id: "apex", words: text.apex, scenes: ["back"] },
    { id: "end", words: text.end, scenes: ["ending", "over"] },
  ],
};
export default course;
