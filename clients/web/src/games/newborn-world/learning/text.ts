import { say } from "../say";

export const text = {
  goal: [
    say("You win if more of your three secret gods rise than anyone else’s."),
    say(
      "Everyone tells a little story about each event, and you all vote on which one comes true. The two words in the true story decide which god rises.",
    ),
    say("This short game has four events, with two easy bots."),
  ],
  agenda: say(
    "These three gods are your secret. Each rises from the two elements shown beside it.",
  ),
  give: say(
    "Every word has an element. Give two to the shared pool, and try for a pair that raises one of your gods.",
  ),
  reminder: say("This button shows your gods again, whenever you need them."),
  decree: say("The god who just rose has made a decree. It limits the words for this event only."),
  corruption: say(
    "If no words suit you, redraw some. It costs a Corruption card, which takes up room in your hand.",
  ),
  listen: say(
    "The others tell their stories in turn. Their words may give away which gods they serve.",
  ),
  place: say("Put two words from the pool in the gaps. They need not be the ones that you gave."),
  write: say(
    "Say what happens, in a line or two. With friends, the funniest or finest story tends to get the votes.",
  ),
  vote: say(
    "Vote for another player’s story. Its god rises if it wins, so see whose gods you are helping.",
  ),
  tie: say("The vote is tied, so the first player chooses which story comes true."),
  apex: say(
    "Two words of one element raise an Apex. It counts for nobody, so back whichever change you like.",
  ),
  end: say(
    "The agendas are revealed, and the winner tells the ending. With friends, try all three eras.",
  ),
};
