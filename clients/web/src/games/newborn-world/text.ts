import type { ComponentChildren } from "preact";
import { listed } from "../../kit/wording";
import type { Effect, Element, MythEvent } from "./lore";
import { say, sayRich } from "./say";

type Wrap = (words: ComponentChildren) => ComponentChildren;

const ERAS = [say("First Era"), say("Second Era"), say("Third Era")];
const ERA_ENDS = [say("The First Era ends"), say("The Second Era ends"), say("The Third Era ends")];
const STAGES = {
  introduction: say("Beginning"),
  crisis: say("Crisis"),
  response: say("Response"),
  conclusion: say("Conclusion"),
};
const MOST = [
  say("One of their gods rose, and nobody had more."),
  say("Two of their gods rose, and nobody had more."),
  say("All three of their gods rose, and nobody had more."),
];
const eraName = (era: number) => ERAS[era - 1] ?? "";

const elements: Record<Element, string> = {
  order: say("Order"),
  disorder: say("Disorder"),
  love: say("Love"),
  conflict: say("Conflict"),
  nature: say("Nature"),
  civilization: say("Civilization"),
};

/** Every word of this game's screens that is not in its pack. */
export const text = {
  elements,
  eraName,
  place: (era: number, stage: MythEvent["stage"]) =>
    say("{era}: {stage}", { era: eraName(era), stage: STAGES[stage] }),
  progress: (stage: MythEvent["stage"], number: number, count: number) =>
    say("{stage}, {number} of {count}", { stage: STAGES[stage], number, count }),
  theEnd: say("The End"),
  continue: say("Continue"),
  back: say("Back"),
  gap: (index: number) => (index ? say("second gap") : say("first gap")),
  word: (word: string, element: Element) => `${word}, ${elements[element]}`,
  pair: ([first, second]: readonly [Element, Element]) =>
    `${elements[first]} + ${elements[second]}`,
  tooLong: say("That is too long. Cut it down a little."),
  players: {
    title: say("Players"),
    first: say("first"),
    awaited: say("still to act"),
    corruption: (count: number) => say("{count} Corruption", { count }),
    about: (name: string, state: { isFirst: boolean; isAwaited: boolean; corruption: number }) =>
      [
        state.isAwaited
          ? say("We are waiting for {name}.", { name })
          : say("{name} has nothing to do just now.", { name }),
        state.isFirst &&
          say("As first player of this event, they tell the first story and break ties."),
        state.corruption &&
          say("They hold {count} Corruption, so they have fewer words.", {
            count: state.corruption,
          }),
      ]
        .filter(Boolean)
        .join(" "),
  },
  corruption: {
    name: say("Corruption"),
    why: say(
      "Corruption fills a place in your hand. You cannot give it or throw it away, but it leaves when this era ends.",
    ),
  },
  power: {
    wouldRaise: (name: ComponentChildren) => sayRich("Would raise {name}", { name }),
    yours: say("Your god"),
    risen: say("Risen"),
    yoursRisen: say("Yours, risen"),
    decree: say("Decree, for the next event"),
    changes: say("The table chooses among these changes"),
    apexScoresNothing: say("An Apex counts for no agenda."),
    effect: ({ kind, element }: Effect) =>
      ({
        banish: say("{element} words are driven from every hand.", { element: elements[element] }),
        forbid: say("No story may use a word of {element}.", { element: elements[element] }),
        require: say("Every story must use a word of {element}.", { element: elements[element] }),
      })[kind],
  },
  decree: {
    of: (god: string, decree: string, b: Wrap) =>
      sayRich("<b>{god} decrees:</b> {decree}", { god, decree, b }),
    lifted: (god: string, b: Wrap) =>
      sayRich("<b>The decree of {god} is lifted:</b> it left too few stories to tell.", { god, b }),
  },
  agenda: {
    button: say("Agenda"),
    open: (met: number, count: number) =>
      say("Agenda: {met} of {count} gods risen", { met, count }),
    title: say("Your secret agenda"),
    status: say("Read your agenda, and keep it secret"),
    goal: say(
      "Raise more of your gods than anyone else to win. A god rises when a story with its two elements is voted true.",
    ),
    begin: say("Begin the tale"),
    needs: say("Your gods need"),
    complete: say("All your gods have risen. Raise one again to win a tie."),
  },
  gods: {
    title: say("The gods"),
    intro: say("Words of two elements raise their god. A star marks your own."),
    apexes: say("The Apexes"),
    apexIntro: say("Two words of one element raise its Apex."),
    filter: say("Show one element"),
  },
  chronicle: {
    title: say("The chronicle"),
    empty: say("Nothing is true yet. Each story that wins a vote is written here."),
    ending: say("The ending"),
  },
  story: {
    aloud: say("Told aloud."),
    speaking: say("Being told aloud now…"),
    silent: say("Told in silence."),
    muted: say("This story is hidden, as the host has muted its teller."),
    untold: say("Nobody told this story in time, so its words were drawn by lot."),
    noEnding: say("Time ran out, and the ending was left untold."),
    yours: say("yours"),
    soFar: say("Stories so far"),
  },
  select: {
    hand: say("Your hand"),
    status: say("Choose two words to give the storytellers"),
    give: say("Give words"),
    needsTwo: say("Tap two words in your hand first."),
    waiting: (names: string[]) => say("Waiting for words from {names}", { names: listed(names) }),
    watching: say(
      "Each player is secretly giving two words. Every story must be told with words from that pool.",
    ),
    throw: say("Redraw"),
    throwStatus: say("Tap the words to throw away"),
    throwCount: (count: number) =>
      count ? say("Throw {count} away", { count }) : say("Throw away"),
    needsOne: say("Tap at least one word first."),
    cost: (count: number) =>
      count
        ? say(
            "You take 1 Corruption and draw {count, plural, one {# new word} other {# new words}}.",
            { count: count - 1 },
          )
        : say("You take 1 Corruption, and draw one word fewer than you throw."),
    confirmTitle: (count: number) =>
      say("Throw {count, plural, one {# word} other {# words}} away?", { count }),
    confirm: say("Take Corruption"),
  },
  tell: {
    pool: say("The pool"),
    status: say("Your turn: tap two words into the gaps"),
    writeStatus: say("Your turn: tell what happens"),
    waiting: (name: string) => say("Waiting for {name} to tell a story", { name }),
    prepare: say("Prepare your story"),
    onlyTellers: say("These words are for those who have yet to tell a story."),
    write: say("Write the story"),
    place: say("Use these words"),
    swap: say("Swap the two words"),
    changeWords: say("Words"),
    needsTwo: say("Tap two words into the gaps first."),
    needsStory: say("Write a line or two first."),
    send: say("Tell it"),
    wait: say("Not your turn yet"),
    placeholder: say("A line or two is plenty."),
  },
  speak: {
    status: say("Tell your story aloud"),
    listening: (name: string) => say("Listen to {name}", { name }),
    line: say("A line for the chronicle (optional)"),
    done: say("I have told it"),
  },
  vote: {
    status: say("Vote for the story that should be true"),
    choose: (name: string) => say("Story by {name}", { name }),
    send: (name?: string) => (name ? say("Vote for {name}", { name }) : say("Vote")),
    needsOne: say("Tap a story first."),
    cast: say("your vote"),
    waiting: (names: string[]) => say("Waiting for {names} to vote", { names: listed(names) }),
    tieStatus: say("The vote is tied: you choose the true story"),
    tieSend: say("Make it true"),
    tieWaiting: (name: string) => say("The vote is tied. Waiting for {name} to decide", { name }),
  },
  ascent: {
    status: (name: string) => say("The story by {name} comes true", { name }),
    yourStatus: say("Your story comes true"),
    untoldStatus: say("With no story told, fate decides"),
    ascendant: (title: string) => say("{title}, is ascendant", { title }),
    yours: (met: number, count: number) =>
      say("One of your gods! That makes {met} of {count}.", { met, count }),
    again: say("Your god again: it counts once, but may win you a tie."),
    risenAgain: (name: string, times: number) =>
      say("{name} has now risen {times} times, and the City has stopped acting surprised.", {
        name,
        times,
      }),
    outcomeStatus: say("The world is changed"),
  },
  reading: {
    story: (name: string) => say("The story by {name}.", { name }),
  },
  apex: {
    what: (element: Element) =>
      say(
        "Both true words belong to {element}, so its Apex rises instead of a god. It counts for no agenda, but it changes the world, and the table chooses how.",
        { element: elements[element] },
      ),
    backStatus: say("Back one or more changes to the world"),
    rule: say("Every change that most players back will happen."),
    back: (count: number) =>
      count > 1 ? say("Back these {count}", { count }) : say("Back this change"),
    backedBy: say("Backed by"),
    needsOne: say("Tap a change first."),
    waiting: (names: string[]) =>
      say("Waiting for {names} to back a change", { names: listed(names) }),
    pickStatus: say("No majority: you choose the change"),
    pickRule: say("The first player chooses among the best backed."),
    pick: say("Make it so"),
    pickWaiting: (name: string) => say("No majority. Waiting for {name} to choose", { name }),
    embellishStatus: say("Add a flourish, if you like"),
    embellishLabel: say("What else do people say of it?"),
    embellish: say("Add it"),
    leave: say("Leave it as it is"),
    embellishWaiting: (name: string) => say("Waiting for {name} to add a flourish", { name }),
  },
  era: {
    title: (era: number) => ERA_ENDS[era - 1],
    status: say("Go on to the next era, or end here?"),
    rule: say("All Corruption is washed away. The tale ends early only if everyone asks."),
    goOn: say("Next era"),
    stop: say("End here"),
    stopTitle: say("Ask to end the tale?"),
    stopWarning: say("If everyone asks, agendas are revealed and the game is scored now."),
    stopConfirm: say("End the tale"),
    choseStop: say("You asked to end the tale here."),
    choseGoOn: say("You chose to go on."),
    waiting: (names: string[]) =>
      say("Waiting for {names} to go on or stop", { names: listed(names) }),
  },
  ending: {
    verdict: (names: string[]) =>
      names.length > 1
        ? say("{names} share the win", { names: listed(names) })
        : say("{name} wins", { name: listed(names) }),
    score: (met: number, count: number) => say("{met} of {count}", { met, count }),
    most: (met: number) => MOST[met - 1],
    noGods: say("No god of any agenda ever rose."),
    tieRule: say("A tie goes to the agenda whose god rose most recently."),
    lostTie: (name: string, god: string) => say("{god} settles it against {name}.", { god, name }),
    shared: say("No god separates their agendas."),
    agendas: say("The agendas"),
    winner: say("winner"),
    status: say("You won: tell how the tale ends"),
    question: say("What becomes of the world, and of the First City?"),
    spokenQuestion: say(
      "Tell aloud what becomes of the world and the First City. Add a line if you like.",
    ),
    write: say("Tell the ending"),
    send: say("End the tale"),
    waiting: (name: string) => say("Waiting for {name} to tell the ending", { name }),
    over: (verdict: string) => say("The tale is told. {verdict}", { verdict }),
    read: say("Read the myth"),
  },
};
