import { counted, listed } from "../../kit/wording";
import type { Effect, Element, God, MythEvent } from "./lore";

const ORDINALS = ["First", "Second", "Third"];
const STAGES = {
  introduction: "Beginning",
  crisis: "Crisis",
  response: "Response",
  conclusion: "Conclusion",
};
const NUMBERS = ["One", "Two", "All three"];
const eraName = (era: number) => `${ORDINALS[era - 1] ?? ""} Era`;

const elements: Record<Element, string> = {
  order: "Order",
  disorder: "Disorder",
  love: "Love",
  conflict: "Conflict",
  nature: "Nature",
  civilization: "Civilization",
};

/** Every word of this game's screens that is not in its pack. */
export const text = {
  elements,
  eraName,
  place: (era: number, stage: MythEvent["stage"]) => `${eraName(era)}: ${STAGES[stage]}`,
  progress: (stage: MythEvent["stage"], number: number, count: number) =>
    `${STAGES[stage]}, ${number} of ${count}`,
  theEnd: "The End",
  continue: "Continue",
  back: "Back",
  gap: (index: number) => (index ? "second gap" : "first gap"),
  word: (word: string, element: Element) => `${word}, ${elements[element]}`,
  pair: ([first, second]: readonly [Element, Element]) =>
    `${elements[first]} + ${elements[second]}`,
  godOf: (god: God) => `god of ${god.domain}`,
  apexOf: (element: Element) => `Apex of ${elements[element]}`,
  tooLong: "That is too long. Cut it down a little.",
  players: {
    title: "Players",
    first: "first",
    awaited: "still to act",
    corruption: (count: number) => `${count} Corruption`,
    about: (name: string, state: { isFirst: boolean; isAwaited: boolean; corruption: number }) =>
      [
        state.isAwaited ? `We are waiting for ${name}.` : `${name} has nothing to do just now.`,
        state.isFirst && "As first player of this event, they tell the first story and break ties.",
        state.corruption && `They hold ${state.corruption} Corruption, so they have fewer words.`,
      ]
        .filter(Boolean)
        .join(" "),
  },
  corruption: {
    name: "Corruption",
    why: "Corruption fills a place in your hand. You cannot give it or throw it away, but it leaves when this era ends.",
  },
  power: {
    wouldRaise: "Would raise",
    yours: "Your god",
    risen: "Risen",
    yoursRisen: "Yours, risen",
    decree: "Decree, for the next event",
    changes: "The table chooses among these changes",
    apexScoresNothing: "An Apex counts for no agenda.",
    effect: ({ kind, element }: Effect) =>
      ({
        banish: `${elements[element]} words are driven from every hand.`,
        forbid: `No story may use a word of ${elements[element]}.`,
        require: `Every story must use a word of ${elements[element]}.`,
      })[kind],
  },
  decree: {
    of: (god: string) => `${god} decrees:`,
    lifted: (god: string) => `The decree of ${god} is lifted:`,
    whyLifted: "it left too few stories to tell.",
  },
  agenda: {
    button: "Agenda",
    open: (met: number, count: number) => `Agenda: ${met} of ${count} gods risen`,
    title: "Your secret agenda",
    status: "Read your agenda, and keep it secret",
    goal: "Raise more of your gods than anyone else to win. A god rises when a story with its two elements is voted true.",
    begin: "Begin the tale",
    needs: "Your gods need",
    complete: "All your gods have risen. Raise one again to win a tie.",
  },
  gods: {
    title: "The gods",
    intro: "Words of two elements raise their god. A star marks your own.",
    apexes: "The Apexes",
    apexIntro: "Two words of one element raise its Apex.",
    filter: "Show one element",
  },
  chronicle: {
    title: "The chronicle",
    empty: "Nothing is true yet. Each story that wins a vote is written here.",
    ending: "The ending",
  },
  story: {
    aloud: "Told aloud.",
    speaking: "Being told aloud now…",
    silent: "Told in silence.",
    muted: "This story is hidden, as the host has muted its teller.",
    untold: "Nobody told this story in time, so its words were drawn by lot.",
    noEnding: "Time ran out, and the ending was left untold.",
    yours: "yours",
    soFar: "Stories so far",
  },
  select: {
    hand: "Your hand",
    status: "Choose two words to give the storytellers",
    give: "Give words",
    needsTwo: "Tap two words in your hand first.",
    waiting: (names: string[]) => `Waiting for words from ${listed(names)}`,
    watching:
      "Each player is secretly giving two words. Every story must be told with words from that pool.",
    throw: "Redraw",
    throwStatus: "Tap the words to throw away",
    throwCount: (count: number) => (count ? `Throw ${count} away` : "Throw away"),
    needsOne: "Tap at least one word first.",
    cost: (count: number) =>
      count
        ? `You take 1 Corruption and draw ${counted(count - 1, "new word")}.`
        : "You take 1 Corruption, and draw one word fewer than you throw.",
    confirmTitle: (count: number) => `Throw ${counted(count, "word")} away?`,
    confirm: "Take Corruption",
  },
  tell: {
    pool: "The pool",
    status: "Your turn: tap two words into the gaps",
    writeStatus: "Your turn: tell what happens",
    waiting: (name: string) => `Waiting for ${name} to tell a story`,
    prepare: "Prepare your story",
    onlyTellers: "These words are for those who have yet to tell a story.",
    write: "Write the story",
    place: "Use these words",
    swap: "Swap the two words",
    changeWords: "Words",
    needsTwo: "Tap two words into the gaps first.",
    needsStory: "Write a line or two first.",
    send: "Tell it",
    wait: "Not your turn yet",
    placeholder: "A line or two is plenty.",
  },
  speak: {
    status: "Tell your story aloud",
    listening: (name: string) => `Listen to ${name}`,
    line: "A line for the chronicle (optional)",
    done: "I have told it",
  },
  vote: {
    status: "Vote for the story that should be true",
    choose: (name: string) => `Story by ${name}`,
    send: (name?: string) => (name ? `Vote for ${name}` : "Vote"),
    needsOne: "Tap a story first.",
    cast: "your vote",
    waiting: (names: string[]) => `Waiting for ${listed(names)} to vote`,
    tieStatus: "The vote is tied: you choose the true story",
    tieSend: "Make it true",
    tieWaiting: (name: string) => `The vote is tied. Waiting for ${name} to decide`,
  },
  ascent: {
    status: (name: string) => `The story by ${name} comes true`,
    yourStatus: "Your story comes true",
    untoldStatus: "With no story told, fate decides",
    ascendant: (god: God) => `god of ${god.domain}, is ascendant`,
    yours: (met: number, count: number) => `One of your gods! That makes ${met} of ${count}.`,
    again: "Your god again: it counts once, but may win you a tie.",
    risenAgain: (name: string, times: number) =>
      `${name} has now risen ${times} times, and the City has stopped acting surprised.`,
    outcomeStatus: "The world is changed",
  },
  reading: {
    story: (name: string, story: string) => `The story by ${name}. ${story}`,
  },
  apex: {
    what: (element: Element) =>
      `Both true words belong to ${elements[element]}, so its Apex rises instead of a god. It counts for no agenda, but it changes the world, and the table chooses how.`,
    backStatus: "Back one or more changes to the world",
    rule: "Every change that most players back will happen.",
    back: (count: number) => (count > 1 ? `Back these ${count}` : "Back this change"),
    backedBy: "Backed by",
    needsOne: "Tap a change first.",
    waiting: (names: string[]) => `Waiting for ${listed(names)} to back a change`,
    pickStatus: "No majority: you choose the change",
    pickRule: "The first player chooses among the best backed.",
    pick: "Make it so",
    pickWaiting: (name: string) => `No majority. Waiting for ${name} to choose`,
    embellishStatus: "Add a flourish, if you like",
    embellishLabel: "What else do people say of it?",
    embellish: "Add it",
    leave: "Leave it as it is",
    embellishWaiting: (name: string) => `Waiting for ${name} to add a flourish`,
  },
  era: {
    title: (era: number) => `The ${eraName(era)} ends`,
    status: "Go on to the next era, or end here?",
    rule: "All Corruption is washed away. The tale ends early only if everyone asks.",
    goOn: "Next era",
    stop: "End here",
    stopTitle: "Ask to end the tale?",
    stopWarning: "If everyone asks, agendas are revealed and the game is scored now.",
    stopConfirm: "End the tale",
    choseStop: "You asked to end the tale here.",
    choseGoOn: "You chose to go on.",
    waiting: (names: string[]) => `Waiting for ${listed(names)} to go on or stop`,
  },
  ending: {
    verdict: (names: string[]) => `${listed(names)} ${names.length > 1 ? "share the win" : "wins"}`,
    score: (met: number, count: number) => `${met} of ${count}`,
    most: (met: number) => `${NUMBERS[met - 1] ?? met} of their gods rose, and nobody had more.`,
    noGods: "No god of any agenda ever rose.",
    tieRule: "A tie goes to the agenda whose god rose most recently.",
    lostTie: (name: string, god: string) => `${god} settles it against ${name}.`,
    shared: "No god separates their agendas.",
    agendas: "The agendas",
    winner: "winner",
    status: "You won: tell how the tale ends",
    question: "What becomes of the world, and of the First City?",
    spokenQuestion:
      "Tell aloud what becomes of the world and the First City. Add a line if you like.",
    write: "Tell the ending",
    send: "End the tale",
    waiting: (name: string) => `Waiting for ${name} to tell the ending`,
    over: (verdict: string) => `The tale is told. ${verdict}`,
    read: "Read the myth",
  },
};
