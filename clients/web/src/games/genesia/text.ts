import type { ComponentChildren } from "preact";
import { either, listed } from "../../kit/wording";
import { say, sayRich } from "./say";
import type { BattleView, CardFace } from "./view.generated";
import { openings, waiting, whom } from "./statusText";

type Stance = "war" | "peace";
type Markup = (words: ComponentChildren) => ComponentChildren;

const coins = (count: number) => say("{count, plural, one {# coin} other {# coins}}", { count });
const clans = (count: number) => say("{count, plural, one {# clan} other {# clans}}", { count });
const points = (count: number) => say("{count, plural, one {# point} other {# points}}", { count });
const otherCards = (count: number) =>
  say("{count, plural, one {# other card} other {# other cards}}", { count });

const phases = {
  objectives: "Genesia",
  draft: say("Draft"),
  growth: say("Growth"),
  expansion: say("Expansion"),
  attack: say("Attack", { context: "phase" }),
  end: say("End of age"),
  over: say("Final score"),
};

/** The sources of points, as a sentence names them. */
const inASentence = {
  cards: say("age cards", { context: "in a sentence" }),
  inventions: say("inventions", { context: "in a sentence" }),
  war: say("glory in war", { context: "in a sentence" }),
  regions: say("regions", { context: "in a sentence" }),
  abroad: say("lands abroad", { context: "in a sentence" }),
  objective: say("objective", { context: "in a sentence" }),
};

/** The words of the screens. Cards, objectives and news bring their own. */
export const text = {
  coins,
  points,
  phases,
  cancel: say("Cancel"),
  chosen: say("Chosen."),
  goOn: say("Continue"),
  latest: say("Latest moves"),
  order: say("Your order"),
  tapFirst: say("Tap one of the lit regions first."),
  signed: (count: number) => (count < 0 ? `−${-count}` : `+${count}`),
  ageOf: (age: number, ages: number) => say("Age {age} of {ages}", { age, ages }),
  asPeople: (name: string, status: string) => say("{name}: {status}", { name, status }),
  waiting,
  sources: {
    cards: say("Age cards"),
    inventions: say("Inventions"),
    war: say("Glory in war"),
    regions: say("Regions"),
    abroad: say("Lands abroad"),
    objective: say("Objective"),
  },
  map: {
    label: say("Map"),
    peek: say("Map"),
    survey: say("First, a look at the map"),
    worth: (region: string, value: number) => say("{region}, worth {value}.", { region, value }),
    homeland: (name: string) => say("Homeland of {name}.", { name }),
    stack: (name: string, count: number) =>
      say("{name} has {clans}.", { name, clans: clans(count) }),
    city: (name: string) => say("City of {name}.", { name }),
    empty: say("Empty."),
    site: say("Earns you a city as the age ends."),
  },
  card: {
    free: say("Free"),
    lasts: { now: say("At once"), age: say("This age"), game: say("All game") },
    worth: (count: number) => say("Scores {count} as things stand.", { count }),
    facts: ({ phase, cost }: CardFace) =>
      cost
        ? say("({phase}, {coins})", { phase: phases[phase], coins: coins(cost) })
        : say("({phase}, free)", { phase: phases[phase] }),
    playable: say("Playable now"),
    discardFirst: (count: number) =>
      say("Discard {cards} to pay for it.", { cards: otherCards(count) }),
  },
  hand: {
    label: say("Your hand"),
    empty: say("No cards left this age."),
    title: (count: number) => say("You have {coins}", { coins: coins(count) }),
    play: (price: number) =>
      price ? say("Play for {coins}", { coins: coins(price) }) : say("Play for free"),
    payFor: (card: string, count: number) =>
      say("Discard {cards}, and you can pay for {card}", { cards: otherCards(count), card }),
    notNow: say("You cannot play this card now."),
    aim: say("Choose where"),
    discard: (count: number) => say("Discard: +{coins}", { coins: coins(count) }),
  },
  objective: {
    title: say("Your secret objective"),
    note: say("It scores only if it is met when the last age ends."),
    goal: (label: string, have: number, need: number) =>
      say("{label}: {have} of {need}", { label, have, need }),
  },
  ledger: {
    everyone: say("Peoples, in turn order"),
    you: say("you"),
    summary: (score: number, purse: number) =>
      say("{points}, {coins}", { points: points(score), coins: coins(purse) }),
    purse: (count: number) => say("Your purse: {coins}", { coins: coins(count) }),
    coins: (count: number) => say("{count, plural, one {coin} other {coins}}", { count }),
    clans: (count: number) =>
      say("{count, plural, one {spare clan} other {spare clans}}", { count }),
    cities: (count: number) =>
      say("{count, plural, one {spare city} other {spare cities}}", { count }),
    cards: (count: number) =>
      say("{count, plural, one {card in hand} other {cards in hand}}", { count }),
    conquests: (count: number) =>
      say("{count, plural, one {conquest} other {conquests}}", { count }),
    score: (total: number) => say("Score: {total}", { total }),
    due: (count: number) =>
      say("Cards played will add {points} as this age ends.", { points: points(count) }),
    inForce: say("Powers in force"),
    none: say("None yet."),
    spent: say("Played earlier"),
  },
  counter: {
    label: say("How many clans"),
    fewer: say("One clan fewer"),
    more: say("One clan more"),
    most: say("Max"),
    unit: (count: number) => say("{count, plural, one {clan} other {clans}}", { count }),
    least: (count: number) =>
      count
        ? say("It takes at least {clans}.", { clans: clans(count) })
        : say("That is already none."),
  },
  keep: {
    title: say("A secret ambition"),
    intro: say("Meet it by the end of the game for extra points. Nobody else sees it."),
    status: say("Keep one of these two objectives"),
    first: say("Tap the objective that you want to keep."),
    confirm: (objective: string | null) =>
      objective ? say("Keep {objective}", { objective }) : say("Keep one"),
  },
  solo: {
    title: say("Playing alone"),
    how: (first: string, second: string) =>
      say(
        "You run two peoples, {first} and {second}, who never fight. Your score is the lower of their totals, so both must prosper.",
        { first, second },
      ),
    score: (score: number) => say("Your score: {score}", { score }),
  },
  draft: {
    pack: say("The pack"),
    round: (pick: number) => say("The draft: pick {pick}", { pick }),
    openHands: say("Show every hand"),
    kept: say("Taken"),
    faceDown: say("A card, face down"),
    offered: (cards: string[]) => say("In the pack: {cards}.", { cards: listed(cards) }),
    explain: say("Explain this card’s terms"),
    status: (pick: number, picks: number, name: string) =>
      pick < picks
        ? say("Take card {pick} of {picks}. The rest go to {name}", { pick, picks, name })
        : say("Take your last card"),
    taken: (card: string | null | undefined, names: string[]) =>
      card
        ? say("You took {card}. Waiting for {names}", { card, ...whom(names) })
        : say("Waiting for {names}", whom(names)),
    take: (card: string) => say("Take {card}", { card }),
  },
  open: {
    status: (can: Record<"canPlay" | "canRecruit" | "canMove" | "canDiscard", boolean>) => {
      const sentences = can.canRecruit
        ? openings.recruit
        : can.canDiscard
          ? openings.discard
          : openings.neither;
      if (can.canMove) return can.canPlay ? sentences.both : sentences.move;
      return can.canPlay ? sentences.play : sentences.only;
    },
  },
  pass: {
    button: say("Pass"),
    title: say("Finish here?"),
    warning: say("This is final for this phase. You could still:"),
    unlessWar: say("If everyone now chooses peace, the attack phase is over. You could still:"),
    confirm: say("Yes, finish"),
    payFor: (card: string, count: number) =>
      say("discard {cards} to pay for {card}", { cards: otherCards(count), card }),
    play: (names: string[]) => say("play {cards}", { cards: either(names) }),
    recruit: (purse: number) => say("recruit clans with your {coins}", { coins: coins(purse) }),
    move: say("move clans"),
    discard: (count: number) => say("discard a card for {coins}", { coins: coins(count) }),
  },
  aim: {
    status: (card: string) => say("Tap a lit region for {card}", { card }),
    confirm: (card: string, region: string) => say("Play {card} on {region}?", { card, region }),
    here: say("Play the card here."),
  },
  recruit: {
    button: say("Recruit"),
    here: say("Recruit here."),
    at: (price: number) => say("Recruit here for {coins} each.", { coins: coins(price) }),
    howMany: say("Choose how many clans to recruit"),
    whereAndHowMany: say("Choose where to recruit, and how many"),
    title: (region: string) => say("Recruit in {region}", { region }),
    detail: (price: number, spare: number) =>
      say("{coins} each. You have {spare} spare.", { coins: coins(price), spare }),
    tooDear: say("You cannot afford more."),
    noneSpare: say("That is every clan left in your supply."),
    confirm: (count: number, price: number) =>
      say("Recruit {count} for {coins}", { count, coins: coins(price) }),
  },
  move: {
    button: say("Move"),
    next: say("Next"),
    these: say("Move these clans."),
    putDown: say("Moving from here."),
    where: say("Tap where they should go"),
    howMany: say("Choose how many go"),
    stack: (count: number, region: string) =>
      say("{clans} in {region}", { clans: clans(count), region }),
    key: (byStack: boolean) =>
      byStack
        ? say(
            "Each gold coin is the price for the whole stack. A striped rim means that it includes a toll for crossing a rival’s region.",
          )
        : say(
            "Each gold coin is the price for one clan. A striped rim means that it includes a toll for crossing a rival’s region.",
          ),
    fare: (price: number, byStack: boolean, tolls: number) => {
      const gaps = { coins: coins(price), tolls };
      if (!tolls)
        return byStack
          ? say("Go here for {coins} in all.", gaps)
          : say("Go here for {coins} each.", gaps);
      return byStack
        ? say("Go here for {coins} in all, with {tolls} in tolls.", gaps)
        : say("Go here for {coins} each, with {tolls} in tolls.", gaps);
    },
    title: (origin: string, to: string) => say("{origin} to {to}", { origin, to }),
    toll: (count: number, name: string) => say("{count} to {name}", { count, name }),
    bill: (price: number, tolls: string[]) =>
      tolls.length
        ? say("{coins}, with tolls of {tolls}.", { coins: coins(price), tolls: listed(tolls) })
        : say("{coins}, no tolls.", { coins: coins(price) }),
    confirm: (count: number, price: number) =>
      price
        ? say("Move {count} for {coins}", { count, coins: coins(price) })
        : say("Move {count} for free", { count }),
    tooDear: say("You cannot afford to send more."),
    allGo: say("That is every clan there."),
  },
  plot: {
    button: say("Plot a path"),
    title: (region: string) => say("A path from {region}", { region }),
    detail: say("Trace it one region at a time. Nothing is paid until you move."),
    status: say("Tap the first region of the path"),
    goOn: say("Tap the next region, or move now"),
    cannotStop: say("You cannot stop there. Tap the next region"),
    onPath: say("On the path."),
    atEnd: say("The end of the path. Step back from here."),
    retract: say("Step back"),
  },
  prepare: {
    status: say("Play attack cards now, before war or peace"),
    nothing: say("You have no attack card to play"),
    standDown: say("Skip all age"),
  },
  war: {
    title: say("War or peace"),
    status: say("Choose war or peace, in secret"),
    war: say("War"),
    peace: say("Peace"),
    warMeans: (count: number) =>
      say("Attack {count, plural, one {the marked region} other {one of # marked regions}}", {
        count,
      }),
    peaceMeans: say("Others may still attack you"),
    couldAttack: say("You could attack it."),
    couldAttackFrom: say("You could attack from here."),
    chooseFirst: say("Tap War or Peace first."),
    seal: (stance: Stance | undefined) =>
      stance ? { war: say("Choose war"), peace: say("Choose peace") }[stance] : say("Choose"),
    sealed: (stance: Stance, names: string[]) =>
      stance === "war"
        ? say("You chose war. Waiting for {names}", whom(names))
        : say("You chose peace. Waiting for {names}", whom(names)),
    revealed: say("The banners are raised"),
    unable: say("No target"),
    breaksOut: say("War!"),
    holds: say("Peace holds"),
    next: say("Each who chose war attacks once. Then everyone chooses again."),
    over: say("There is no more fighting in this age."),
  },
  attack: {
    button: say("Attack"),
    where: say("Tap the swords where you will attack"),
    here: say("Attack it."),
    fromHere: say("Attack from here."),
    howMany: (target: string, origin: string) =>
      say("Attack {target} from {origin} with how many?", { target, origin }),
    loses: (name: ComponentChildren, lost: number, had: number, loss: Markup) =>
      had
        ? sayRich("{name} <loss>loses {lost} of {had}</loss>", { name, lost, had, loss })
        : sayRich("{name} <loss>loses 0 clans</loss>", { name, loss }),
    sequel: ({ sequel, survivors: count }: BattleView) =>
      ({
        holds: say("The defenders hold the region."),
        city_stands: say("The city stands: nobody is left to take it."),
        siege: say(
          "You can then take the city, and move in {count, plural, =0 {none} other {#}}.",
          { count },
        ),
        cleared: say("The region falls, and {count, plural, =0 {none} other {#}} can move in.", {
          count,
        }),
      })[sequel],
    card: (card: string, effects: string[]) =>
      say("{card}: {text}", { card, text: effects.join(" ") }),
    confirm: (count: number) => say("Attack with {count}", { count }),
  },
  siege: {
    status: (region: string) => say("The city in {region} is undefended. Take it?", { region }),
    detail: say("If you leave it standing, the region stays theirs and you cannot move in."),
    capture: say("Take it"),
    spare: say("Leave it"),
  },
  advance: {
    status: (region: string) => say("{region} has fallen. How many move in?", { region }),
    title: (region: string) => say("Move into {region}", { region }),
    detail: (count: number, region: string) =>
      say("That leaves {count, plural, =0 {no clans} one {# clan} other {# clans}} in {region}.", {
        count,
        region,
      }),
    confirm: (count: number) => (count ? say("Move {count} in", { count }) : say("Stay out")),
  },
  found: {
    status: (count: number) =>
      say("Tap {count, plural, one {# more region} other {# more regions}} to get a city", {
        count,
      }),
    ready: say("Found your last cities there?"),
    here: say("Found a city here."),
    title: (spare: number, sites: number) =>
      say("{sites} regions have earned a city, but you have {spare} left", { sites, spare }),
    chosen: (names: string[]) => (names.length ? listed(names) : say("None chosen yet.")),
    confirm: (count: number) =>
      say("Found {count, plural, one {# city} other {# cities}}", { count }),
  },
  last: {
    status: say("Play your end-of-age cards"),
    nothing: say("No card is left to play. Turn the rest into coins"),
    discard: (count: number, gain: number) =>
      say("Discard {count} for {coins}", { count, coins: coins(gain) }),
  },
  dawn: {
    title: (age: number) => (age === 2 ? say("The medieval age") : say("The modern age")),
    news: (age: number): string =>
      age === 2
        ? say("You can now recruit in your cities too.")
        : say("The last age. A whole stack now moves for the price of one clan."),
    columns: [say("Turn order"), say("Cities"), say("Points"), say("Income")],
  },
  summary: {
    margin: (
      won: number,
      lost: number,
      rival: string,
      source: keyof typeof inASentence,
      lead: number,
    ) =>
      say(
        "The score was {won} to {lost}. The widest lead over {rival} came from {source}: {points}.",
        { won, lost, rival, source: inASentence[source], points: points(lead) },
      ),
    tied: (score: number) =>
      say("The score was level at {score}, so coins and then regions decided.", { score }),
    shared: (score: number) =>
      say("The score was level at {score}, and so were coins and regions.", { score }),
    solo: (score: number) => say("The lower of the two totals counts: {score}.", { score }),
  },
  final: {
    counting: say("Counting the score…"),
    skip: say("Skip ahead"),
    totals: say("Totals"),
    source: say("Points from"),
    won: (names: string[]) =>
      say("{names} {count, plural, one {wins} other {share the win}}", {
        names: listed(names),
        count: names.length,
      }),
    over: (verdict: string) => say("The game is over. {verdict}", { verdict }),
    tie: say("The tie went to coins, then to regions."),
    rank: (rank: string) => say("Your rank: {rank}", { rank }),
    solo: (score: number) => say("Your score is the lower total, {score}.", { score }),
    from: (least: number) => `${least}+`,
    met: (name: ComponentChildren) => sayRich("{name} met this objective", { name }),
    missed: (name: ComponentChildren) => sayRich("{name} missed this objective", { name }),
  },
};
