import { say } from "./say";

export const guideText = {
  goal: say(
    "Spread your clans from your homeland towards the rich isles in the middle. Most points after three ages wins.",
  ),
  steps: {
    draft: [
      say("Draft"),
      say(
        "Take a card and pass the rest, until you hold five. Any card can be discarded for 4 coins.",
      ),
    ],
    growth: [say("Growth"), say("Play cards. Recruit clans for 2 coins each.")],
    expansion: [say("Expansion"), say("Move for 1 coin per clan per region.")],
    attack: [
      say("Attack", { context: "phase" }),
      say(
        "Choose war or peace in secret. Attack a smaller stack: both sides lose the same number.",
      ),
    ],
    end: [
      say("End of age"),
      say("Two clans in a region found a city. Cards and inventions score."),
    ],
  },
  key: {
    value: say("Points for holding it"),
    clans: say("Three clans"),
    city: say("A city"),
    price: say("Price to go there"),
  },
  fullRules: say("Full rules"),
  rules: [
    [
      say("Setting up"),
      say(
        "Each people has a continent with a homeland, 30 clans and 20 cities. Regions are worth from 1 point to 15, for Genesia itself. Regions are next to each other if they share a border or a dotted sea route, which has a port at each end. You are dealt two secret objectives and keep one.",
      ),
    ],
    [
      say("Ages and turns"),
      say(
        "There are three ages, each with its own cards. Each begins with 15 coins for everyone, and coins carry over. The first turn order is random; after that, whoever has most progress points goes first. In each phase you do all that you want, then pass for good.",
      ),
    ],
    [
      say("The draft"),
      say(
        "Everyone gets six cards, takes one and passes the rest: left, then right, then left, by age. When you have five, the sixth is set aside.",
      ),
    ],
    [
      say("Cards"),
      say(
        "A card’s colour and emblem give the phase in which it can be played, and its coin gives the cost. It acts at once, for the age or for the whole game. In any turn of yours you can discard a card for 4 coins. Where a card and these rules differ, the card wins.",
      ),
    ],
    [
      say("Growth"),
      say(
        "Play growth cards, and recruit clans at 2 coins each in your homeland. From the second age you can recruit in your cities too.",
      ),
    ],
    [
      say("Expansion"),
      say(
        "Play expansion cards, recruit and move, in any order. Each clan pays 1 coin for each region that it enters. Clans or a city occupy a region. You can cross a rival’s region by paying them a toll of 1 more coin per clan, but you cannot stop there. In the third age a whole stack pays as one clan. The cheapest path is chosen for you, unless you plot another.",
      ),
    ],
    [
      say("Homelands"),
      say(
        "Anyone can stop in any homeland, and attack from it. It has no toll and no city, cannot be attacked, and scores only for its owner.",
      ),
    ],
    [
      say("War or peace"),
      say(
        "Everyone may play attack cards. Then all who could attack choose war or peace in secret. Each who chose war makes exactly one attack, in turn order, if a target is left. This repeats until all choose peace.",
      ),
    ],
    [
      say("An attack"),
      say(
        "Attack a neighbouring region where a rival has fewer clans than you. Name a number: you lose that many, and so do they, up to all that they have there. If only their city is left, give up one more clan to replace it with yours. Once nothing of theirs is left, move in as many clans as you like.",
      ),
    ],
    [
      say("The end of an age"),
      say(
        "Each region with two or more of your clans and no city gets one, free. If your cities run short, you choose where. Play end-of-age cards, and discard the rest for coins. Then score progress points for those cards, and for every invention that you have ever played.",
      ),
    ],
    [
      say("The final score"),
      say(
        "Add your progress points, the value of every region that you occupy, 2 more for each on another people’s continent, and your objective if you met it. Ties go to coins, then to regions.",
      ),
    ],
    [
      say("Playing alone"),
      say(
        "You run two peoples, who never fight. Your score is the lower of their totals, and earns you a rank.",
      ),
    ],
  ],
  credit: say(
    "Genesia is published by Super Meeple. The cards, maps and art here are Longtable’s own.",
  ),
};
