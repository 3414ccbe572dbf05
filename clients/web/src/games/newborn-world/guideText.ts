import { say } from "./say";

/** The part of the catalogue that loads with the guide. */
export const guideText = {
  goal: say("Tell a myth together, while you secretly steer it towards your own three gods."),
  steps: [
    [say("Give two words."), say("They join a shared pool. Nobody knows who gave what.")],
    [
      say("Tell a story."),
      say("In turn, put two pool words in the event’s gaps and say what happens."),
    ],
    [say("Vote."), say("The best-loved story comes true. You cannot vote for your own.")],
    [say("A god rises."), say("The true story’s two elements decide which.")],
  ],
  example: say("Order + Nature raise the god of Time"),
  win: say("Whoever has seen most of their gods rise by the end wins."),
  fullRules: say("Full rules"),
  rules: [
    [
      say("The tale"),
      say(
        "An opening event is followed by one to three eras. Each era has three events: a crisis, a response and a conclusion. Between eras the tale can end early, if everyone asks.",
      ),
    ],
    [
      say("Agendas"),
      say(
        "Each player holds a secret agenda of three gods. No two agendas are the same, but they may share a god.",
      ),
    ],
    [
      say("Words"),
      say(
        "Every word belongs to one of six elements. Your hand is refilled to six cards for each event, and you give two words from it to the pool.",
      ),
    ],
    [
      say("Corruption"),
      say(
        "Once in each event, before you give, you may throw away any of your words. You take one Corruption card and draw back up to six cards. Corruption cannot be used, and stays until the era ends.",
      ),
    ],
    [
      say("Stories"),
      say(
        "From the first player on, each puts two pool words in the gaps and tells what happens, in writing or aloud. A word can be used again, but a pair cannot, in either order.",
      ),
    ],
    [
      say("Voting"),
      say(
        "Everyone votes in secret for someone else’s story. The first player breaks a tie, but never for their own story. The next player then becomes first.",
      ),
    ],
    [
      say("Gods and decrees"),
      say(
        "True words of two elements make their god ascendant. Its decree rules the next event: it drives an element from all hands, forbids one in stories, or demands one. A ban or demand that leaves fewer pairs than players is lifted.",
      ),
    ],
    [
      say("An Apex"),
      say(
        "True words of one element raise its Apex, which counts for no agenda. Everyone openly backs one or more changes to the world, and each with a majority happens. If none has one, the first player picks among the best backed. They may also add a flourish.",
      ),
    ],
    [
      say("Winning"),
      say(
        "The agenda with the most different gods that ever rose wins. A tie goes to the agenda holding the god that rose most recently, looking further back as needed. Players who are never separated share the win. The winner tells the ending.",
      ),
    ],
  ],
  credit: say(
    "The Newborn World is a game by Antonios Liapis. This version is unofficial, with its own text and art.",
  ),
} as const;
