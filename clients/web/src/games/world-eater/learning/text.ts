import { say } from "../say";

export const text = {
  goal: [
    say("You are in the Astral Guard. You win by killing the mastermind."),
    say(
      "He wins if he gathers four artifacts and summons the World Eater, or if he kills all four protagonists.",
    ),
    say(
      "In this short game you have three rounds to arm yourself, and then you face him. A bot fights beside you, and an easy one plays him.",
    ),
  ],
  pick: say(
    "Protagonists are the Guard’s heroes. You run two, and your ally runs the other two. Any pair will do.",
  ),
  walk: say("Your units act one at a time. Tap a lit square to see the move, and then confirm it."),
  chests: say(
    "Head for the chests. Stop on one to open it: artifacts make you stronger, and the others hold spells.",
  ),
  enemy: say(
    "That unit is an antagonist, one of the mastermind’s servants. Tap any unit to see its life and how far it can walk.",
  ),
  others: say(
    "Now your ally and the mastermind move. He is on another planet, hunting artifacts of his own.",
  ),
  race: say(
    "This shows the race for artifacts. Tap it to see how many he has, and when you must face him.",
  ),
  cards: say(
    "These are your cards. After moving, tap one to see whom it can hit, and how hard. You draw a new attack each time.",
  ),
  forecast: say("You see exactly what a card will do before you use it. There are no dice."),
  magic: say(
    "You have found a spell. It spends the ether that a unit gains each turn, and needs a unit of its own nature.",
  ),
  travel: say(
    "The Guard stands together at the edge, so it can travel. Each new planet has more chests, and an ally to recruit.",
  ),
  vote: say("The Guard travels as one, so its players vote on each journey."),
  recruit: say(
    "An auxiliary is one more unit for the Guard. Take it, unless you need the room for a better one.",
  ),
  boss: say(
    "This is the boss stage. Close in and attack the mastermind: his servants do not matter once he is dead.",
  ),
  summoning: say(
    "He is summoning the World Eater, and wins in three turns. Any damage that passes his shield makes him start again.",
  ),
  end: say(
    "That was the short game. For a longer hunt, tap Play again and choose the whole quest.",
  ),
};
