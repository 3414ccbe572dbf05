import type { ComponentChildren } from "preact";
import { listed } from "../../kit/wording";
import { say, sayRich } from "./say";
import type { ImpactView, UnitView } from "./view.generated";

/** Every clause is given its subject, though English names it only in a unit's `first`. */
type Clause = (gaps: { first: boolean; unit: string; amount: number }) => string;

const CLAUSES: Record<ImpactView["kind"] | "death", Clause> = {
  damage: (gaps) => say("{first, select, true {{unit} } other {}}takes {amount}", gaps),
  heal: (gaps) => say("{first, select, true {{unit} } other {}}heals {amount}", gaps),
  shield: (gaps) => say("{first, select, true {{unit} } other {}}gains a shield of {amount}", gaps),
  fury: (gaps) => say("{first, select, true {{unit} } other {}}gains {amount} fury", gaps),
  poison: (gaps) => say("{first, select, true {{unit} } other {}}is poisoned", gaps),
  snare: (gaps) => say("{first, select, true {{unit} } other {}}is snared", gaps),
  expose: (gaps) => say("{first, select, true {{unit} } other {}}is exposed", gaps),
  cleanse: (gaps) => say("{first, select, true {{unit} } other {}}is cleansed", gaps),
  sap: (gaps) => say("{first, select, true {{unit} } other {}}loses {amount} ether", gaps),
  push: (gaps) => say("{first, select, true {{unit} } other {}}is pushed back", gaps),
  resurrect: (gaps) =>
    say("{first, select, true {{unit} } other {}}returns with {amount} life", gaps),
  death: (gaps) => say("{first, select, true {{unit} } other {}}dies", gaps),
};

const BRIEF_IMPACTS: Record<ImpactView["kind"], (amount: number) => string> = {
  damage: (amount) => (amount ? `−${amount}` : "0"),
  heal: (amount) => `+${amount}`,
  shield: (amount) => say("Shield {amount}", { amount }),
  fury: (amount) => say("Fury {amount}", { amount }),
  poison: () => say("Poison"),
  snare: () => say("Snare"),
  expose: () => say("Expose"),
  cleanse: () => say("Cleanse"),
  sap: () => say("Sap"),
  push: () => say("Push"),
  resurrect: () => say("Revive"),
};

const group = (names: string[]) => ({ names: listed(names), count: names.length });

export const text = {
  cancel: say("Cancel"),
  kinds: {
    protagonist: say("Protagonist"),
    antagonist: say("Antagonist"),
    auxiliary: say("Auxiliary"),
    mastermind: say("Mastermind"),
    magic: say("Magic"),
    quest: say("Quest"),
    artifact: say("Artifact"),
    planet: say("Planet"),
    attack: say("Attack"),
  },
  natures: { light: say("Light"), dark: say("Dark"), mental: say("Mental") },
  terrains: {
    omni: say("Omni"),
    desert: say("Desert"),
    gas: say("Gas"),
    glacier: say("Glacier"),
    magma: say("Magma"),
    manmade: say("Manmade"),
    ocean: say("Ocean"),
    overgrown: say("Overgrown"),
  },
  impacts: (unit: string, impacts: readonly ImpactView[]) =>
    listed(
      impacts.flatMap(({ kind, amount, lethal }, place) => [
        CLAUSES[kind]({ first: place === 0, unit, amount }),
        ...(lethal ? [CLAUSES.death({ first: false, unit, amount })] : []),
      ]),
    ),
  briefImpact: ({ kind, amount }: Pick<ImpactView, "kind" | "amount">) =>
    BRIEF_IMPACTS[kind](amount),
  round: (round: number, isBoss: boolean) =>
    isBoss ? say("Round {round} · Boss", { round }) : say("Round {round}", { round }),
  unfit: say("That cannot be chosen now."),
  card: {
    life: say("Life"),
    attack: say("Attack"),
    steps: say("Steps"),
    population: say("Population"),
    predator: say("Predator"),
    ether: (count: number, nature: string) => say("{count} {nature} ether", { count, nature }),
    magic: (nature: string) => say("{nature} magic", { nature }),
    beforeBoss: say("Before the boss stage:"),
    superEffect: say("Super Effect, in the boss stage:"),
    ignoresTerrain: say("Ignores this terrain"),
    runBy: (player: ComponentChildren) => sayRich("Run by {player}", { player }),
    read: (name: string) => say("Read the card {name}", { name }),
    printed: (damage: number, range: number) => say("+{damage}, range {range}", { damage, range }),
    bonus: (damage: number) => `+${damage}`,
    futile: say("No effect"),
    artifactsLeft: say("Artifacts still here"),
    hand: say("Your hand"),
  },
  conditions: {
    poison: (unit: UnitView) =>
      say("Poisoned for {count, plural, one {# turn} other {# turns}}", { count: unit.poison }),
    shield: (unit: UnitView) => say("Shield {amount}", { amount: unit.shield }),
    fury: (unit: UnitView) => say("Fury {amount}", { amount: unit.fury }),
    snared: () => say("Snared"),
    exposed: () => say("Exposed"),
  },
  board: {
    label: (planet: string) => say("The surface of {planet}", { planet }),
    square: (column: number, row: number) => `${String.fromCharCode(65 + column)}${row + 1}`,
    life: (unit: UnitView) =>
      say("{life} of {most} life", { life: unit.life, most: unit.max_life }),
    wall: say("wall"),
    chests: { magic: say("magic chest"), artifact: say("artifact chest") },
    about: {
      wall: say("A wall. Nobody walks through it, and it stops most shots."),
      magic: say("A magic chest. Any unit standing here can open it for a spell."),
      artifact: say(
        "An artifact chest. A protagonist or the mastermind standing here can open it.",
      ),
    },
    lights: {
      step: say("can move here"),
      attack: say("can move here and attack"),
      travel: say("can move here and travel"),
      place: say("can be chosen"),
      target: say("target"),
    },
    active: say("acting now"),
    threatened: (name: string) => say("in reach of {name}", { name }),
    elsewhere: say("You are only looking at this planet. Your move is on another."),
    notLit: say("Choose one of the lit squares."),
  },
  map: {
    title: say("Star map"),
    place: (name: string, terrain: string, artifacts: number, units: string[]) =>
      [
        name,
        terrain,
        say("{count, plural, one {# artifact} other {# artifacts}}", { count: artifacts }),
        ...units,
      ].join(", "),
    joined: (names: string[]) => say("paths to {names}", { names: listed(names) }),
    open: say("can travel here"),
    status: say("Tap a planet to look at it"),
    looking: (planet: string) => say("You are looking at {planet}", { planet }),
    back: (isMine: boolean) => (isMine ? say("Back to your move") : say("Back to the action")),
    left: (artifacts: number) =>
      say("{count, plural, one {# artifact} other {# artifacts}} left.", { count: artifacts }),
    guard: say("the Guard"),
    antagonists: (count: number) =>
      say("{count, plural, one {# antagonist} other {# antagonists}}", { count }),
    present: (parties: string[]) =>
      parties.length
        ? say("Here: {parties}.", { parties: listed(parties) })
        : say("Nobody is here."),
  },
  turn: {
    move: (name: string) => say("{name}: tap a lit square to move", { name }),
    moveOrFight: (name: string) => say("{name}: attack or move", { name }),
    fight: (name: string) => say("{name}: attack, or end the turn", { name }),
    chest: (name: string) => say("{name} stands on a chest", { name }),
    travel: (name: string) => say("{name}: nothing is left here. Travel on?", { name }),
    summon: (name: string) => say("{name}: summon, or end the turn", { name }),
    ritual: (name: string) => say("{name} can call the World Eater", { name }),
    cast: (name: string) => say("{name}: cast a spell, or end the turn", { name }),
    done: (name: string) => say("{name}: end the turn when ready", { name }),
    waiting: (names: string[]) => say("Waiting for {names}", { names: listed(names) }),
    waitingOn: (player: string, unit: string) =>
      say("Waiting for {player} to play {unit}", { player, unit }),
    end: say("End turn"),
    endAll: say("End all"),
    endAllTitle: say("End the turn for all?"),
    endAllWarning: (names: string[]) =>
      say(
        "{count, plural, other {{names} could still act against the Guard this round.}}",
        group(names),
      ),
    endAllGuardWarning: (names: string[]) =>
      say("{count, plural, other {{names} could still fight this round.}}", group(names)),
    endAllConfirm: say("End for all"),
    attack: say("Attack", { context: "verb" }),
    open: say("Open chest"),
    order: say("Turn order"),
    orderOf: (names: string[]) => say("Turn order: {names}", { names: names.join(", ") }),
    gather: say("To travel, gather side by side at the planet’s edge."),
    closeIn: say("From a sword square, you could attack."),
    closeRanks: say("From a compass square, the Guard could travel."),
    opening: say(
      "Head for the gold chests, which hold artifacts. You can attack from your second turn.",
    ),
    hunt: say("Stand on a gold chest to claim an artifact."),
    gatherTogether: say("To travel, tap Together and choose an edge square."),
    setOut: say(
      "Artifacts lie on the other planets. Walk to the edge, and travel from it next turn.",
    ),
    leave: say("This planet is emptied. Walk to the edge, and travel from it next turn."),
    prepare: say(
      "Every artifact is taken. Summon antagonists on the last planet for the boss stage.",
    ),
  },
  walk: {
    status: (name: string) => say("Tap again to move {name} there", { name }),
    move: say("Move here"),
    moveAndEnd: say("Move and end"),
    moveAndOpen: say("Move and open"),
    moveOnly: say("Move only"),
  },
  march: {
    name: say("Together"),
    status: say("Tap any square to walk towards"),
    about: (names: string[]) =>
      say("{names} will each walk as near to it as they can this round.", { names: listed(names) }),
    choose: say("Tap a square of the planet first."),
    confirm: say("Walk together"),
  },
  retreat: {
    name: say("Retreat"),
    status: (name: string) => say("Tap where {name} retreats to", { name }),
    about: say(
      "A coin is flipped. On tails, an antagonist beside you may deal half its attack. You then move, and skip combat.",
    ),
    confirm: say("Flip and retreat"),
    blowStatus: (name: string) => say("Tails! Strike {name} as they flee?", { name }),
    blowWaiting: (player: string) =>
      say("Tails! Waiting for {player} to strike or spare", { player }),
    blowBy: (name: string) => say("A parting blow from {name}", { name }),
    spare: say("Let them go"),
  },
  aim: {
    choose: () => say("Confirm, or tap another target"),
    power: (power: number) => say("Power {power}.", { power }),
    castFor: (damage: number) => say("Cast for {damage}", { damage }),
    confirm: (card: string) => say("Use {card}?", { card }),
    unusable: (card: string) => say("{card} cannot be used now", { card }),
    futile: (card: string) => say("{card} would do nothing", { card }),
    nothing: (name: string) => say("It would do nothing to {name}.", { name }),
    strike: (damage: number) => say("Strike for {damage}", { damage }),
    cast: say("Cast"),
    castAnyway: say("Cast anyway"),
    swap: say("Swap"),
    swapLong: say("Swap for a new card"),
    swapStatus: (card: string) => say("Swap {card} and skip combat?", { card }),
    fallen: say("Who returns"),
  },
  summon: {
    name: say("Summon"),
    title: say("Summon an antagonist"),
    status: say("Choose an antagonist to summon"),
    population: (used: number, cap: number) => say("Population {used} of {cap}", { used, cap }),
    place: (name: string) => say("Tap where {name} appears", { name }),
    confirm: (name: string) => say("Summon {name}", { name }),
    inPlay: say("In play: tap to dismiss"),
    reserve: say("In reserve"),
    on: (planet: string, population: number) =>
      say("{planet}, frees {population}", { planet, population }),
    cost: (population: number) => say("Population {population}", { population }),
    wounded: (population: number) => say("Wounded. Population {population}", { population }),
    dismiss: (count: number) => say("Dismiss {count}", { count }),
  },
  ritual: {
    begin: say("Call the Eater"),
    status: say("Begin summoning the World Eater?"),
    about: (turns: number) =>
      say(
        "It takes {turns} turns, in which you do nothing else. Any damage that passes your shield starts it again. Your antagonists still act.",
        { turns },
      ),
    confirm: say("Begin the summoning"),
    alarm: (turn: number, turns: number, name: string) =>
      say("Summoning {turn} of {turns}. Only a wound to {name} breaks it.", { turn, turns, name }),
    lastChance: (turn: number, turns: number, name: string) =>
      say("Summoning {turn} of {turns}: the Guard’s last chance to wound {name}!", {
        turn,
        turns,
        name,
      }),
    shield: (shield: number) => say("His shield stops the first {shield} damage.", { shield }),
    arriving: (turn: number, turns: number) =>
      say("Summoning {turn} of {turns}. The World Eater arrives as this round ends.", {
        turn,
        turns,
      }),
  },
  travel: {
    name: say("Travel"),
    status: say("Choose a planet to travel to"),
    go: (planet: string) => say("Travel to {planet}", { planet }),
    propose: (planet: string) => say("Propose {planet}", { planet }),
    land: (planet: string) => say("Tap an edge square of {planet} to land", { planet }),
    landHere: say("Land here"),
    voteStatus: (player: string, planet: string) =>
      say("{player} proposes {planet}. Go?", { player, planet }),
    voteWaiting: (names: string[], planet: string) =>
      say("Waiting for {names} to vote on {planet}", { names: listed(names), planet }),
    votes: {
      go: (player: ComponentChildren) => sayRich("{player} is for", { player }),
      stay: (player: ComponentChildren) => sayRich("{player} is against", { player }),
      undecided: (player: ComponentChildren) => sayRich("{player} is deciding", { player }),
    },
    agree: say("Travel"),
    stay: say("Stay here"),
  },
  recruit: {
    status: (name: string) => say("{name} offers to join the Guard", { name }),
    waiting: (player: string, name: string) =>
      say("Waiting for {player} to decide on {name}", { player, name }),
    room: (used: number, cap: number) =>
      say("The Guard’s population would be {used} of {cap}.", { used, cap }),
    decline: say("Decline"),
  },
  race: {
    title: say("The race"),
    label: (held: number, needed: number, turn: number, turns: number) =>
      say(
        "The race: the mastermind holds {held} of {needed} artifacts. Summoning: {turn} of {turns} turns",
        { held, needed, turn, turns },
      ),
    count: (have: number, of: number) => `${have}/${of}`,
    artifacts: (name: string, held: number, needed: number) =>
      say("{name} holds {held} of the {needed} artifacts he needs.", { name, held, needed }),
    guard: (held: number, left: number) =>
      say("The Guard holds {held}, and {left} lie in chests.", { held, left }),
    summoning: (turns: number) =>
      say("He then wins by summoning for {turns} turns unhurt.", { turns }),
    bossAhead: (planet: string, round: number, planets: number) =>
      say(
        "The boss stage begins on {planet} once he has them, once the Guard has ended two rounds running on {planets, plural, one {# more planet} other {# more planets}}, or after round {round}.",
        { planet, planets, round },
      ),
    nextArtifact: (round: number) =>
      say("He draws another artifact at the end of round {round}.", { round }),
    lastRound: (round: number) => say("The game is a draw after round {round}.", { round }),
    theGuard: say("The Astral Guard"),
    theEnemy: say("The mastermind’s side"),
    heldBy: (name: string) => say("Held by {name}", { name }),
    heldByGuard: say("Held by the Guard"),
    fallen: say("Fallen"),
    slain: (names: string[]) => say("Slain: {names}.", { names: listed(names) }),
  },
  briefing: {
    status: say("Read your orders"),
    guard: say("You are the Astral Guard"),
    mastermind: (name: string) => say("You are {name}", { name }),
    guardOrders: (name: string, needed: number) =>
      say(
        "Hunt down {name} and kill him. If he gathers {needed} artifacts, he can summon the World Eater, so take them first.",
        { name, needed },
      ),
    mastermindOrders: (needed: number, turns: number) =>
      say(
        "Gather {needed} artifacts, then summon the World Eater for {turns} turns unhurt. Or raise antagonists and kill the whole Guard.",
        { needed, turns },
      ),
    begin: say("Begin the quest"),
  },
  pick: {
    group: say("Protagonists"),
    status: (count: number) =>
      say("Choose {count, plural, one {# protagonist} other {# protagonists}}", { count }),
    waiting: (names: string[]) =>
      say("Waiting for {names} to choose protagonists", { names: listed(names) }),
    taken: (player: string) => say("{player} has taken this protagonist.", { player }),
    watching: say("Only the Guard’s players choose."),
    more: (count: number) => say("Choose {count} more", { count }),
    confirm: (count: number) =>
      say("{count, plural, one {Take this one} other {Take these #}}", { count }),
  },
  boss: {
    title: say("The boss stage"),
    status: say("The boss stage begins"),
    changes: [say("Nobody travels any more."), say("Every artifact now gives its Super Effect.")],
    terrain: (terrain: string, penalty: string) =>
      say("{terrain}: {penalty}", { terrain, penalty }),
    begin: say("To battle"),
  },
  ending: {
    titles: {
      mastermind_slain: say("The worlds are saved"),
      guard_slain: say("The Guard has fallen"),
      summoned: say("The World Eater arrives"),
      draw: say("The stars drift apart"),
    },
    reasons: {
      mastermind_slain: (name: string, round: number) =>
        say("The Guard killed {name} in round {round}.", { name, round }),
      guard_slain: (name: string, round: number) =>
        say("By round {round}, {name} had left no protagonist alive.", { round, name }),
      summoned: (name: string, round: number) =>
        say("{name} finished the summoning unhurt in round {round}.", { name, round }),
      draw: (name: string, round: number) =>
        say("By round {round}, neither {name} nor the Guard had won.", { round, name }),
    },
    won: say("You win!"),
    winners: (names: string[]) =>
      names.length
        ? say("{count, plural, one {{names} wins} other {{names} win}}", group(names))
        : say("It is a draw"),
    field: say("See the field"),
    back: say("See the result"),
  },
};
