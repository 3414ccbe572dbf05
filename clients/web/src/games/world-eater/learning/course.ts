import type { Course } from "../../../kit/learning/lessons";
import type { GameView } from "../../../protocol/types";
import type { PublicView, SeatView } from "../view.generated";
import { text } from "./text";

type View = GameView<PublicView, SeatView>;

const isOffered = (type: string) => (view: View) =>
  view.you?.offers.some((offer) => offer.type === type);
const isRacing = ({ game }: View) => game.boss.began === null;
const facesAntagonist = ({ game }: View) =>
  Object.values(game.units).some(
    ({ rank, planet }) => rank === "antagonist" && planet === game.guard_planet,
  );
const isSecondUnit = ({ game }: View) => game.turn?.unit !== game.order[0];
const holdsSpell = ({ game, you }: View) => you && game.hands[you.seat]?.magic;

const course: Course<PublicView, SeatView> = {
  options: { length: "short" },
  // The first seat is the mastermind's. An ally who blunders would only confuse.
  seats: ["easy", "learner", "normal"],
  goal: text.goal,
  lessons: [
    { id: "pick", words: text.pick, scenes: ["pick"] },
    {
      id: "summoning",
      words: text.summoning,
      scenes: ["turn"],
      when: ({ game }) => game.summoning.turn,
    },
    { id: "boss", words: text.boss, scenes: ["turn"], when: (view) => !isRacing(view) },
    { id: "walk", words: text.walk, scenes: ["turn"] },
    { id: "chests", words: text.chests, scenes: ["turn"], when: isRacing },
    {
      id: "enemy",
      words: text.enemy,
      scenes: ["turn"],
      when: (view) => facesAntagonist(view) && isSecondUnit(view),
    },
    { id: "others", words: text.others, scenes: ["waiting"], when: ({ game }) => game.round === 1 },
    {
      id: "race",
      words: text.race,
      scenes: ["turn"],
      when: (view) => isRacing(view) && view.game.round > 1,
      rings: ".we-race",
    },
    {
      id: "cards",
      words: text.cards,
      scenes: ["turn"],
      when: isOffered("attack"),
      rings: ".we-hand",
    },
    { id: "forecast", words: text.forecast, scenes: ["aim"] },
    { id: "magic", words: text.magic, scenes: ["turn"], when: holdsSpell, rings: ".we-hand" },
    {
      id: "travel",
      words: text.travel,
      scenes: ["turn"],
      when: (view) => isOffered("travel")(view) && view.game.round > 1,
    },
    { id: "vote", words: text.vote, scenes: ["vote"] },
    { id: "recruit", words: text.recruit, scenes: ["recruit"], when: isOffered("recruit") },
    { id: "end", words: text.end, scenes: ["ending"] },
  ],
};
export default course;
