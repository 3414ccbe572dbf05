import type { ComponentChildren } from "preact";
import { say, sayRich } from "./say";

const b = (words: ComponentChildren) => <b>{words}</b>;

export const guideText = {
  mastermind: () =>
    sayRich(
      "<b>The mastermind</b> gathers four artifacts, then summons the World Eater for three turns unhurt.",
      { b },
    ),
  guard: () =>
    sayRich("<b>The Astral Guard</b> is everyone else. It wins by killing him first.", { b }),
  steps: () => [
    sayRich("<b>Move.</b> Tap a lit square, and tap it again.", { b }),
    sayRich(
      "<b>Fight.</b> Tap a card to see its targets and damage. The mastermind may summon instead.",
      { b },
    ),
    sayRich("<b>Open</b> the chest that you stand on.", { b }),
    sayRich("<b>Travel</b> from a planet’s edge. The Guard goes as one, standing side by side.", {
      b,
    }),
  ],
  legend: {
    protagonist: say("Protagonist"),
    auxiliary: say("Auxiliary"),
    antagonist: say("Antagonist"),
    artifact: say("Artifact"),
    magic: say("Spell"),
  },
  tip: say("Tap any unit, card or planet to read about it."),
  fullRules: say("Full rules"),
  rules: [
    [
      say("Sides and rounds"),
      say(
        "One player is the mastermind. The others share four protagonists. In each round the protagonists act, then their auxiliaries, then the mastermind and his antagonists. Every player keeps two attack cards, and any magic found, in a secret hand that all their units use.",
      ),
    ],
    [
      say("Moving"),
      say(
        "A unit walks up to three squares along rows and columns, never through a wall or a unit. A lit square with a sword is one that you could attack from. One with a compass would let the Guard travel. With no enemy on the planet, Together walks all your protagonists towards one square. End all ends the turn for all your units, and a unit with nothing to do is passed over.",
      ),
    ],
    [
      say("Attacking"),
      say(
        "An attack deals the unit’s attack plus the card’s, changed by abilities and terrain, and you draw a new card. Most need an adjacent enemy. Range counts steps along rows and columns, and a wall or unit on the line between two squares obstructs a shot. Protagonists deal no damage on their first turn. The Guard may swap an attack card instead of fighting.",
      ),
    ],
    [
      say("Magic"),
      say(
        "Each unit is Light, Dark or Mental, and makes one ether a turn, up to three. A spell spends it all, and that is the spell’s power. A spell of another nature has no power. The Guard’s spells are used up; the mastermind draws a new one each time.",
      ),
    ],
    [
      say("Retreating"),
      say(
        "Instead of fighting, a unit of the Guard beside an antagonist may move again. A coin is flipped first, and on tails one such antagonist may deal half its attack. An ordinary move is always safe.",
      ),
    ],
    [
      say("Chests and artifacts"),
      say(
        "Any unit can open a magic chest that it stands on. Only protagonists and the mastermind open artifact chests. An artifact strengthens its holder, and in the boss stage gives its Super Effect instead. Each one also strengthens its whole side, as the cards of the protagonists and the mastermind say.",
      ),
    ],
    [
      say("Travelling"),
      say(
        "Once a round, if the living protagonists form one group with one of them on the edge, the Guard may go along a path or to the quest’s next planet. Most of its players must agree. Nobody in the Guard walks again that round. The mastermind, from an edge, may go to any planet’s edge instead of moving. His antagonists stay behind.",
      ),
    ],
    [
      say("Auxiliaries and antagonists"),
      say(
        "Each new planet offers the Guard an auxiliary, run by the player whose protagonist is nearest. The mastermind may summon an antagonist beside himself instead of fighting, and may dismiss those far from the Guard, who keep their wounds. Each costs population: the Guard has room for 20, and he for 30.",
      ),
    ],
    [
      say("Terrain"),
      say(
        "Desert makes attacks hurt more. Gas lowers life. Glacier makes magic cost more. Magma burns every turn. Manmade slows predators. Ocean slows everyone. Overgrown doubles poison. Omni does nothing. Tap a planet’s name for the numbers. A unit with an ability for a terrain ignores its penalty.",
      ),
    ],
    [
      say("Death"),
      say(
        "A dead protagonist’s artifacts pass to the nearest living one, and magic can bring it back with half its life. A dead antagonist is gone for good.",
      ),
    ],
    [
      say("The boss stage"),
      say(
        "When the mastermind has four artifacts, the Guard has ended two rounds running on every planet, or time runs out, both sides are drawn to the quest’s last planet and travel ends. If he lacks artifacts, he draws one every few rounds. The race, at the top of the screen, gives the rounds.",
      ),
    ],
    [
      say("Winning"),
      say(
        "The Guard wins by killing the mastermind. He wins by killing all four protagonists, or by summoning for three turns in which he does nothing else. Any damage that passes his shield starts the summoning again. If the boss stage drags on too long, it is a draw.",
      ),
    ],
  ],
  credit: say("An unofficial version of The World Eater, with our own text and art."),
} as const;
