"""A bot that steers towards its agenda, and tells stories put together from the pack."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from longtable.engine import Action, Chance, Offer, Sight, fill
from longtable.games.newborn_world.content.blanks import fill_blanks, gaps, quotes
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.games.newborn_world.rules.apex import LONGEST_EMBELLISHMENT
from longtable.games.newborn_world.rules.storytelling import LONGEST_STORY
from longtable.games.newborn_world.view import PublicView, SeatView

T = TypeVar("T")

_NEW_GOD, _REPEATED_GOD, _HALF_A_GOD = 10, 3, 1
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
                return fill(offers["stop" if people else "go_on"])
            case _:
                return fill(offer, story=self._ending())

    def _select(self, give: Offer, throw: Offer | None) -> Action:
        hand = [str(word) for word in give["choose"]["words"]["some"]]
        pair = self._best((pair, self._worth(pair)) for pair in combinations(hand, 2))
        useless = [word for word in hand if not self._helps(word)]
        affordable = self._game["corruption"][self._sight.seat] < _MOST_CORRUPTION
        hopeless = self._wanted and self._worth(pair) < _NEW_GOD
        if throw and hopeless and affordable and len(useless) > 2:
            return fill(throw, words=useless)
        return fill(give, words=list(pair))

    def _tell(self, offer: Offer) -> Action:
        pairs = [
            (first, str(second))
            for first, fields in offer["choose"]["first"]["then"].items()
            for second in fields["second"]["one"]
        ]
        words = self._best((pair, self._worth(pair)) for pair in pairs)
        story = {"story": self._story(words)} if "story" in offer["choose"] else {}
        return fill(offer, first=words[0], second=words[1], **story)

    def _vote(self, offer: Offer) -> Action:
        tellers = offer["choose"]["teller"]["one"]
        stories = [story for story in self._game["stories"] if story["teller"] in tellers]
        return fill(
            offer, teller=self._best((s["teller"], self._gain(s["words"])) for s in stories)
        )

    def _back(self, offer: Offer) -> Action:
        """Backs a change that another has backed, since an Apex counts for no agenda."""
        backed = [change for backing in self._game["backing"] for change in backing["changes"]]
        return fill(
            offer, changes=[self._chance.pick(backed or offer["choose"]["changes"]["some"])]
        )

    def _gain(self, words: Sequence[str]) -> int:
        """What it is worth if these words become true. A repeated god still breaks ties."""
        power = self._content.raised_by(words).id
        return _NEW_GOD if power in self._wanted else _REPEATED_GOD if power in self._agenda else 0

    def _worth(self, words: Sequence[str]) -> int:
        """`_gain`, plus a little for each word of a wanted element. 0 if the decree forbids it."""
        decree = self._game["decree"]
        if decree and not decree["lifted"] and decree["kind"] != "banish":
            used = decree["element"] in self._content.elements_of(words)
            if used != (decree["kind"] == "require"):
                return 0
        return self._gain(words) + _HALF_A_GOD * sum(self._helps(word) for word in words)

    def _helps(self, word: str) -> bool:
        element = self._content.words[word].element
        return any(element in self._content.gods[god].elements for god in self._wanted)

    def _best(self, scored: Iterable[tuple[T, int]]) -> T:
        options = list(scored)
        top = max(score for _, score in options)
        return self._chance.pick([option for option, score in options if score == top])

    def _story(self, words: Sequence[str]) -> str:
        telling = self._unheard(self._content.events[self._game["event"]].tellings)
        omen = self._unheard(self._content.raised_by(words).omens)
        values = self._quotes() | gaps(self._content.words, words)
        return fill_blanks(f"{telling} {omen}", values)[:LONGEST_STORY]

    def _embellishment(self) -> str:
        words = self._game["chronicle"][-1]["story"]["words"]
        omen = self._unheard(self._content.raised_by(words).omens)
        return fill_blanks(omen, gaps(self._content.words, words))[:LONGEST_EMBELLISHMENT]

    def _ending(self) -> str:
        god = next((god for god in reversed(self._ascended) if god in self._agenda), None)
        values = self._quotes() | {"god": self._content.gods[god or self._agenda[0]].name}
        return fill_blanks(self._chance.pick(self._content.endings), values)[:LONGEST_STORY]

    def _quotes(self) -> dict[str, str]:
        return quotes(
            self._content.words, [chapter["story"]["words"] for chapter in self._game["chronicle"]]
        )

    def _unheard(self, lines: Sequence[str]) -> str:
        """A line that no visible story has used, if there is one."""
        stories = [*self._game["stories"], *(c["story"] for c in self._game["chronicle"])]
        heard = [
            (story["text"] or "", gaps(self._content.words, story["words"])) for story in stories
        ]
        quoted = self._quotes()
        fresh = [
            line
            for line in lines
            if not any(fill_blanks(line, quoted | words) in text for text, words in heard)
        ]
        return self._chance.pick(fresh or lines)
