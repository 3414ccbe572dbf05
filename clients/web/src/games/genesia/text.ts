import { counted, listed } from "../../kit/wording";
import type { BattleView, CardFace, PublicView } from "./view.generated";

type Stance = "war" | "peace";

const coins = (count: number) => counted(count, "coin");
const clans = (count: number) => counted(count, "clan");
const cities = (count: number) => counted(count, "city", "cities");
const points = (count: number) => counted(count, "point");
const atPrice = (price: number) => (price ? `for ${coins(price)}` : "for free");
const capitalised = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);
const either = (options: string[]) =>
  new Intl.ListFormat("en-GB", { type: "disjunction" }).format(options);

const phases = {
  objectives: "Genesia",
  draft: "Draft",
  growth: "Growth",
  expansion: "Expansion",
  attack: "Attack",
  end: "End of age",
  over: "Final score",
};

const awaitedFor: Record<PublicView["asking"], string> = {
  keep: "to keep an objective",
  pick: "to take a card",
  grow: "to play cards and recruit",
  expand: "to move",
  plot: "to move",
  prepare: "to play attack cards",
  war_or_peace: "to choose war or peace",
  attack: "to attack",
  siege: "to decide a city’s fate",
  advance: "to move in",
  found: "to place cities",
  last_cards: "to play their last cards",
  over: "",
};

const whom = (names: string[]) =>
  names.length > 3 ? counted(names.length, "player") : listed(names);

/** Every word of the screens. Cards, objectives and news bring their own. */
export const text = {
  coins,
  points,
  phases,
  cancel: "Cancel",
  chosen: "Chosen.",
  goOn: "Continue",
  latest: "Latest moves",
  order: "Your order",
  tapFirst: "Tap one of the lit regions first.",
  signed: (count: number) => (count < 0 ? `−${-count}` : `+${count}`),
  ageOf: (age: number, ages: number) => `Age ${age} of ${ages}`,
  asPeople: (name: string, status: string) => `${name}: ${status}`,
  waiting: (names: string[], asking: PublicView["asking"]) =>
    `Waiting for ${whom(names)} ${awaitedFor[asking]}`,
  sources: {
    cards: "Age cards",
    inventions: "Inventions",
    war: "Glory in war",
    regions: "Regions",
    abroad: "Lands abroad",
    objective: "Objective",
  },
  map: {
    label: "Map",
    peek: "Map",
    survey: "First, a look at the map",
    worth: (name: string, value: number) => `${name}, worth ${value}.`,
    homeland: (name: string) => `Homeland of ${name}.`,
    stack: (name: string, count: number) => `${name} has ${clans(count)}.`,
    city: (name: string) => `City of ${name}.`,
    empty: "Empty.",
    site: "Earns you a city as the age ends.",
  },
  card: {
    free: "Free",
    lasts: { now: "At once", age: "This age", game: "All game" },
    worth: (count: number) => `Scores ${count} as things stand.`,
    facts: ({ phase, cost }: CardFace) => `(${phases[phase]}, ${cost ? coins(cost) : "free"})`,
    playable: "Playable now",
    discardFirst: (count: number) => `Discard ${counted(count, "other card")} to pay for it.`,
  },
  hand: {
    label: "Your hand",
    empty: "No cards left this age.",
    title: (count: number) => `You have ${coins(count)}`,
    play: (price: number) => `Play ${atPrice(price)}`,
    payFor: (card: string, count: number) =>
      `Discard ${counted(count, "other card")}, and you can pay for ${card}`,
    aim: "Choose where",
    discard: (count: number) => `Discard: +${coins(count)}`,
  },
  objective: {
    title: "Your secret objective",
    note: "It scores only if it is met when the last age ends.",
    goal: (label: string, have: number, need: number) => `${label}: ${have} of ${need}`,
  },
  ledger: {
    everyone: "Peoples, in turn order",
    you: "you",
    summary: (score: number, purse: number) => `${points(score)}, ${coins(purse)}`,
    purse: (count: number) => `Your purse: ${coins(count)}`,
    coins: "coins",
    clans: "spare clans",
    cities: "spare cities",
    cards: "cards in hand",
    conquests: "conquests",
    score: (total: number) => `Score: ${total}`,
    due: (count: number) => `Cards played will add ${points(count)} as this age ends.`,
    inForce: "Powers in force",
    none: "None yet.",
    spent: "Played earlier",
  },
  counter: {
    label: "How many clans",
    fewer: "One clan fewer",
    more: "One clan more",
    most: "Max",
    unit: (count: number) => (count === 1 ? "clan" : "clans"),
    least: (count: number) =>
      count ? `It takes at least ${clans(count)}.` : "That is already none.",
  },
  keep: {
    title: "A secret ambition",
    intro: "Meet it by the end of the game for extra points. Nobody else sees it.",
    status: "Keep one of these two objectives",
    first: "Tap the objective that you want to keep.",
    confirm: (name: string | null) => `Keep ${name ?? "one"}`,
  },
  solo: {
    title: "Playing alone",
    how: (first: string, second: string) =>
      `You run two peoples, ${first} and ${second}, who never fight. Your score is the lower of their totals, so both must prosper.`,
    score: (score: number) => `Your score: ${score}`,
  },
  draft: {
    pack: "The pack",
    round: (pick: number) => `The draft: pick ${pick}`,
    openHands: "Show every hand",
    kept: "Taken",
    faceDown: "A card, face down",
    offered: (cards: string[]) => `In the pack: ${listed(cards)}.`,
    explain: "Explain this card’s terms",
    status: (pick: number, picks: number, heir: string) =>
      pick < picks
        ? `Take card ${pick} of ${picks}. The rest go to ${heir}`
        : "Take your last card",
    taken: (card: string | null | undefined, names: string[]) =>
      `${card ? `You took ${card}. ` : ""}Waiting for ${whom(names)}`,
    take: (name: string) => `Take ${name}`,
  },
  open: {
    status: (can: Record<"canPlay" | "canRecruit" | "canMove" | "canDiscard", boolean>) => {
      const options = [
        can.canMove && "tap a stack to move it",
        can.canPlay && "play a card",
        can.canRecruit && "recruit clans",
        can.canDiscard && !can.canRecruit && "discard for coins",
      ].filter((option) => option !== false);
      return options.length
        ? capitalised(either([...options, "pass"]))
        : "Nothing is left to do, so pass";
    },
  },
  pass: {
    button: "Pass",
    title: "Finish here?",
    warning: "This is final for this phase. You could still:",
    unlessWar: "If everyone now chooses peace, the attack phase is over. You could still:",
    confirm: "Yes, finish",
    payFor: (card: string, count: number) =>
      `discard ${counted(count, "other card")} to pay for ${card}`,
    play: (names: string[]) => `play ${either(names)}`,
    recruit: (purse: number) => `recruit clans with your ${coins(purse)}`,
    move: "move clans",
    discard: (count: number) => `discard a card for ${coins(count)}`,
  },
  aim: {
    status: (card: string) => `Tap a lit region for ${card}`,
    confirm: (card: string, region: string) => `Play ${card} on ${region}?`,
    here: "Play the card here.",
  },
  recruit: {
    button: "Recruit",
    here: "Recruit here.",
    at: (price: number) => `Recruit here for ${coins(price)} each.`,
    howMany: "Choose how many clans to recruit",
    whereAndHowMany: "Choose where to recruit, and how many",
    title: (region: string) => `Recruit in ${region}`,
    detail: (price: number, spare: number) => `${coins(price)} each. You have ${spare} spare.`,
    tooDear: "You cannot afford more.",
    noneSpare: "That is every clan left in your supply.",
    confirm: (count: number, price: number) => `Recruit ${count} ${atPrice(price)}`,
  },
  move: {
    button: "Move",
    next: "Next",
    these: "Move these clans.",
    putDown: "Moving from here.",
    where: "Tap where they should go",
    howMany: "Choose how many go",
    stack: (count: number, region: string) => `${clans(count)} in ${region}`,
    key: (byStack: boolean) =>
      `Each gold coin is the price ${byStack ? "for the whole stack" : "for one clan"}. A striped rim means that it includes a toll for crossing a rival’s region.`,
    fare: (price: number, byStack: boolean, tolls: number) =>
      `Go here for ${coins(price)} ${byStack ? "in all" : "each"}${tolls ? `, with ${tolls} in tolls` : ""}.`,
    title: (from: string, to: string) => `${from} to ${to}`,
    toll: (count: number, name: string) => `${count} to ${name}`,
    bill: (price: number, tolls: string[]) =>
      `${coins(price)}, ${tolls.length ? `with tolls of ${listed(tolls)}` : "no tolls"}.`,
    confirm: (count: number, price: number) => `Move ${count} ${atPrice(price)}`,
    tooDear: "You cannot afford to send more.",
    allGo: "That is every clan there.",
  },
  plot: {
    button: "Plot a path",
    title: (region: string) => `A path from ${region}`,
    detail: "Trace it one region at a time. Nothing is paid until you move.",
    status: "Tap the first region of the path",
    goOn: "Tap the next region, or move now",
    cannotStop: "You cannot stop there. Tap the next region",
    onPath: "On the path.",
    atEnd: "The end of the path. Step back from here.",
    retract: "Step back",
  },
  prepare: {
    status: "Play attack cards now, before war or peace",
    nothing: "You have no attack card to play",
    standDown: "Skip all age",
  },
  war: {
    title: "War or peace",
    status: "Choose war or peace, in secret",
    war: "War",
    peace: "Peace",
    warMeans: (targets: number) =>
      `Attack ${targets > 1 ? `one of ${targets} marked regions` : "the marked region"}`,
    peaceMeans: "Others may still attack you",
    couldAttack: "You could attack it.",
    couldAttackFrom: "You could attack from here.",
    chooseFirst: "Tap War or Peace first.",
    seal: (stance: Stance | undefined) => (stance ? `Choose ${stance}` : "Choose"),
    sealed: (stance: Stance, names: string[]) => `You chose ${stance}. Waiting for ${whom(names)}`,
    revealed: "The banners are raised",
    unable: "No target",
    breaksOut: "War!",
    holds: "Peace holds",
    next: "Each who chose war attacks once. Then everyone chooses again.",
    over: "There is no more fighting in this age.",
  },
  attack: {
    button: "Attack",
    where: "Tap the swords where you will attack",
    here: "Attack it.",
    fromHere: "Attack from here.",
    howMany: (target: string, origin: string) => `Attack ${target} from ${origin} with how many?`,
    loses: (lost: number, had: number) => (had ? `loses ${lost} of ${had}` : "loses 0 clans"),
    sequel: ({ sequel, survivors }: BattleView) =>
      ({
        holds: "The defenders hold the region.",
        city_stands: "The city stands: nobody is left to take it.",
        siege: `You can then take the city, and move in ${survivors || "none"}.`,
        cleared: `The region falls, and ${survivors || "none"} can move in.`,
      })[sequel],
    card: (name: string, effects: string[]) => `${name}: ${effects.join(" ")}`,
    confirm: (count: number) => `Attack with ${count}`,
  },
  siege: {
    status: (region: string) => `The city in ${region} is undefended. Take it?`,
    detail: "If you leave it standing, the region stays theirs and you cannot move in.",
    capture: "Take it",
    spare: "Leave it",
  },
  advance: {
    status: (region: string) => `${region} has fallen. How many move in?`,
    title: (region: string) => `Move into ${region}`,
    detail: (left: number, origin: string) =>
      `That leaves ${left ? clans(left) : "no clans"} in ${origin}.`,
    confirm: (count: number) => (count ? `Move ${count} in` : "Stay out"),
  },
  found: {
    status: (count: number) => `Tap ${counted(count, "more region")} to get a city`,
    ready: "Found your last cities there?",
    here: "Found a city here.",
    title: (spare: number, sites: number) =>
      `${sites} regions have earned a city, but you have ${spare} left`,
    chosen: (names: string[]) => (names.length ? listed(names) : "None chosen yet."),
    confirm: (count: number) => `Found ${cities(count)}`,
  },
  last: {
    status: "Play your end-of-age cards",
    nothing: "No card is left to play. Turn the rest into coins",
    discard: (cards: number, count: number) => `Discard ${cards} for ${coins(count)}`,
  },
  dawn: {
    title: (age: number) => (age === 2 ? "The medieval age" : "The modern age"),
    news: (age: number): string =>
      age === 2
        ? "You can now recruit in your cities too."
        : "The last age. A whole stack now moves for the price of one clan.",
    columns: ["Turn order", "Cities", "Points", "Income"],
  },
  summary: {
    margin: (won: number, lost: number, rival: string, source: string, lead: number) =>
      `The score was ${won} to ${lost}. The widest lead over ${rival} came from ${source.toLowerCase()}: ${counted(lead, "point")}.`,
    tied: (points: number) =>
      `The score was level at ${points}, so coins and then regions decided.`,
    shared: (points: number) => `The score was level at ${points}, and so were coins and regions.`,
    solo: (score: number) => `The lower of the two totals counts: ${score}.`,
  },
  final: {
    counting: "Counting the score…",
    skip: "Skip ahead",
    totals: "Totals",
    source: "Points from",
    won: (names: string[]) => `${listed(names)} ${names.length > 1 ? "share the win" : "wins"}`,
    over: (verdict: string) => `The game is over. ${verdict}`,
    tie: "The tie went to coins, then to regions.",
    rank: (rank: string) => `Your rank: ${rank}`,
    solo: (score: number) => `Your score is the lower total, ${score}.`,
    from: (least: number) => `${least}+`,
    met: "met this objective",
    missed: "missed this objective",
  },
};
