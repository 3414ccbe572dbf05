export const text = {
  goal: [
    "You win if more of your three secret gods rise than anyone else’s.",
    "Everyone tells a little story about each event, and you all vote on which one comes true. The two words in the true story decide which god rises.",
    "This short game has four events, with two easy bots.",
  ],
  agenda: "These three gods are your secret. Each rises from the two elements shown beside it.",
  give: "Every word has an element. Give two to the shared pool, and try for a pair that raises one of your gods.",
  reminder: "This button shows your gods again, whenever you need them.",
  decree: "The god who just rose has made a decree. It limits the words for this event only.",
  corruption:
    "If no words suit you, redraw some. It costs a Corruption card, which takes up room in your hand.",
  listen: "The others tell their stories in turn. Their words may give away which gods they serve.",
  place: "Put two words from the pool in the gaps. They need not be the ones that you gave.",
  write:
    "Say what happens, in a line or two. With friends, the funniest or finest story tends to get the votes.",
  vote: "Vote for another player’s story. Its god rises if it wins, so see whose gods you are helping.",
  tie: "The vote is tied, so the first player chooses which story comes true.",
  apex: "Two words of one element raise an Apex. It counts for nobody, so back whichever change you like.",
  end: "The agendas are revealed, and the winner tells the ending. With friends, try all three eras.",
};
