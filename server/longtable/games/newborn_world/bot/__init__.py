"""A bot that steers towards its agenda, and tells stories put together from the pack."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import TypeVar

from longtable.engine import Action, Chance, Offer, Sight, fill
from longtable.games.newborn_world.bot.policy import NEW_GOD, REPEATED_GOD
from longtable.games.newborn_world.content.blanks import Past, fill_blanks, gaps, phrase, quotes
from longtable.games.newborn_world.content.cards import Word
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.games.newborn_world.rules.apex import LONGEST_EMBELLISHMENT
from longtable.games.newborn_world.rules.storytelling import LONGEST_STORY
from longtable.games.newborn_world.view import PublicView, SeatView
from longtable.games.newborn_world.view.public import StoryView

T = TypeVar("T")

_HALF_A_GOD = 1
_MISFIT = 20
"""More than any pair is worth: a story that makes no sense is told only if there is no other."""
_MOST_CORRUPTION = 2


class Bot:
    """One decision, from one seat's view."""

    def __init__(self, sight: Sight[NewbornContent], chance: Chance) -> None:
        self._sight = sight
        self._chance = chance
        self._content = sight.content
        self._game: PublicView = sight.public
        own: SeatView = sight.own
        self._agenda = self._content.agendas[own["agenda"]].gods
        self._ascended = [chapter["god"] for chapter in self._game["chronicle"] if chapter["god"]]
        self._wanted = [god for god in self._agenda if god not in self._ascended]

    def decide(self) -> Action:
        offers = {offer["type"]: offer for offer in self._sight.offers}
        offer = self._sight.offers[0]
        match self._game["phase"]:
            case "select":
                return self._select(offers["give"], offers.get("throw"))
            case "tell":
                return self._tell(offer)
            case "speak":
                return fill(offer, story=self._story(self._game["stories"][-1]["words"]))
            case "vote" | "tie":
                return self._vote(offer)
            case "back":
                return self._back(offer)
            case "pick":
                return fill(offer, change=self._chance.pick(offer["choose"]["change"]["one"]))
            case "embellish":
                return fill(offer, text=self._embellishment())
            case "era":
                # Stopping needs everyone, and a bot must not keep people from their beds.
                people = any(not seat["bot"] for seat in self._sight.table["seats"])
                me = self._sight.table["seats"][self._sight.seat]
                is_hint = not (me["bot"] or me["stand_in"])
                return fill(offers["stop" if people and not is_hint else "go_on"])
            case _:
                return fill(offer, story=self._ending())

    def _select(self, give: Offer, throw: Offer | None) -> Action:
        hand = [str(word) for word in give["choose"]["words"]["some"]]
        pair = self._best((pair, self._appeal(pair)) for pair in permutations(hand, 2))
        useless = [word for word in hand if not self._helps(word)]
        affordable = self._game["corruption"][self._sight.seat] < _MOST_CORRUPTION
        hopeless = self._wanted and self._worth(pair) < NEW_GOD
        if throw and hopeless and affordable and len(useless) > 2:
            return fill(throw, words=useless)
        return fill(give, words=list(pair))

    def _tell(self, offer: Offer) -> Action:
        pairs = [
            (first, str(second))
            for first, fields in offer["choose"]["first"]["then"].items()
            for second in fields["second"]["one"]
        ]
        words = self._best((pair, self._appeal(pair)) for pair in pairs)
        story = {"story": self._story(words)} if "story" in offer["choose"] else {}
        return fill(offer, first=words[0], second=words[1], **story)

    def _vote(self, offer: Offer) -> Action:
        tellers = offer["choose"]["teller"]["one"]
        stories = [story for story in self._game["stories"] if story["teller"] in tellers]
        return fill(
            offer, teller=self._best((s["teller"], self._gain(s["words"])) for s in stories)
        )

    def _back(self, offer: Offer) -> Action:
        """Follows the people, since an Apex counts for no agenda, and then the other bots."""
        seats, backings = self._sight.table["seats"], self._game["backing"]
        people = [backing for backing in backings if not seats[backing["seat"]]["bot"]]
        by_people = Counter(change for backing in people for change in backing["changes"])
        by_all = Counter(change for backing in backings for change in backing["changes"])
        changes = [str(change) for change in offer["choose"]["changes"]["some"]]
        carried = [change for change in changes if 2 * by_people[change] > len(people)]
        scored = ((change, len(seats) * by_people[change] + by_all[change]) for change in changes)
        return fill(offer, changes=carried or [self._best(scored)])

    def _gain(self, words: Sequence[str]) -> int:
        """What it is worth if these words become true. A repeated god still breaks ties."""
        power = self._content.raised_by(words).id
        return NEW_GOD if power in self._wanted else REPEATED_GOD if power in self._agenda else 0

    def _worth(self, words: Sequence[str]) -> int:
        """`_gain`, plus a little for each word of a wanted element. 0 if the decree forbids it."""
        decree = self._game["decree"]
        if decree and not decree["lifted"] and decree["kind"] != "banish":
            used = decree["element"] in self._content.elements_of(words)
            if used != (decree["kind"] == "require"):
                return 0
        return self._gain(words) + _HALF_A_GOD * sum(self._helps(word) for word in words)

    def _appeal(self, words: Sequence[str]) -> int:
        """`_worth`, less for each abstract word in a gap that needs something solid."""
        solid = self._content.events[self._game["event"]].solid
        misfits = sum(self._content.words[words[gap - 1]].abstract for gap in solid)
        return self._worth(words) - _MISFIT * misfits

    def _helps(self, word: str) -> bool:
        element = self._content.words[word].element
        return any(element in self._content.gods[god].elements for god in self._wanted)

    def _best(self, scored: Iterable[tuple[T, int]]) -> T:
        options = list(scored)
        top = max(score for _, score in options)
        return self._chance.pick([option for option, score in options if score == top])

    def _story(self, words: Sequence[str]) -> str:
        """One of the event's tellings or, once others have told them all, a god's omen."""
        tellings = self._content.events[self._game["event"]].tellings
        elements = set(self._content.elements_of(words))
        gods = (god for god in self._content.gods.values() if elements <= set(god.elements))
        omens = [omen for god in gods for omen in god.omens]
        line = self._chance.pick(
            self._unheard(tellings, self._game["stories"])
            or self._unheard(omens, [*self._game["stories"], *self._true_stories()])
            or self._unheard(omens, self._game["stories"])
            or tellings
        )
        return self._fill(line, self._quotes() | gaps(self._content.words, words))[:LONGEST_STORY]

    def _embellishment(self) -> str:
        chronicle = self._game["chronicle"]
        words = chronicle[-1]["story"]["words"]
        omens = self._content.raised_by(words).omens
        added: list[StoryView] = [{**c["story"], "text": c["embellishment"]} for c in chronicle]
        omen = self._chance.pick(self._unheard(omens, added) or omens)
        return self._fill(omen, gaps(self._content.words, words))[:LONGEST_EMBELLISHMENT]

    def _ending(self) -> str:
        god = next((god for god in reversed(self._ascended) if god in self._agenda), None)
        values = self._quotes() | {"god": phrase(self._content.gods[god or self._agenda[0]].name)}
        return self._fill(self._chance.pick(self._content.endings), values)[:LONGEST_STORY]

    def _true_stories(self) -> list[StoryView]:
        return [chapter["story"] for chapter in self._game["chronicle"]]

    def _fill(self, line: str, values: Mapping[str, Word]) -> str:
        return fill_blanks(line, values, self._content.grammar)

    def _quotes(self) -> dict[str, Word]:
        events, chronicle = self._content.events, self._game["chronicle"]
        past = [Past(events[c["event"]], c["passage"], c["story"]["words"]) for c in chronicle]
        return quotes(self._content.words, past, self._content.grammar)

    def _unheard(self, lines: Sequence[str], stories: Iterable[StoryView]) -> list[str]:
        """The lines that none of `stories` has used, with whatever words."""
        quoted = self._quotes()
        heard = [(s["text"] or "", quoted | gaps(self._content.words, s["words"])) for s in stories]
        return [
            line
            for line in lines
            if not any(self._fill(line, values) in text for text, values in heard)
        ]
