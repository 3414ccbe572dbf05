import { say } from "../say";

export const text = {
  goal: [
    say("Have the most points when the game ends."),
    say(
      "Most points come from land. Each region on the map has a number, and you score it if your clans are there at the end. Cards and a secret objective add more.",
    ),
    say("A whole game has three ages. This one has just one, against an easy bot."),
  ],
  homeland: say(
    "The lit region is your homeland. Your clans begin there, and spread from region to region.",
  ),
  isles: say(
    "Each number is what a region scores. The lit isles in the middle are worth most, and your rival wants them too.",
  ),
  objective: say(
    "An objective is a secret bonus, scored at the end. It is hard to meet in one age, so either will do.",
  ),
  draft: say(
    "Take one card and pass the rest, five times. A card’s coin is its cost, and its colour is the phase when you can play it.",
  ),
  spare: say("No card is wasted. On your turn you can discard any card for 4 coins."),
  coins: say(
    "These are your coins. They must pay for cards, clans and moving, so do not spend them all now.",
  ),
  growth: say(
    "Growth comes first. Recruit clans for 2 coins each, and tap a card to play it. Pass when you are done.",
  ),
  expansion: say(
    "Now spread out. Tap your clans, then a region. Each clan pays 1 coin for each region that it enters.",
  ),
  cities: say(
    "One clan is enough to score a region. Two found a city as the age ends, which makes it harder to take.",
  ),
  score: say(
    "Your score is up here, beside your rival’s. Tap it to see where the points come from.",
  ),
  prepare: say("Before any fighting, you may play attack cards. If you have none, just continue."),
  war: say(
    "You can attack a smaller stack next to yours. Everyone chooses war or peace in secret, until all choose peace.",
  ),
  attack: say(
    "There are no dice. You give up some clans, and your rival loses as many. Clear the region, and you can move in.",
  ),
  lastCards: say(
    "The age is ending. Play any end-of-age cards for their points. The rest become coins, which break a tie.",
  ),
  end: say("That was one age. For the whole game, tap Play again and choose three ages."),
};
