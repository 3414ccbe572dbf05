"""Reads a pack, checks that it can be played, and indexes it for the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from longtable.engine import BadPack, Content, Mistake, by_id, did_you_mean, read_as
from longtable.games.newborn_world.content.blanks import GAP_BLANKS, QUOTE_BLANKS, blanks_in
from longtable.games.newborn_world.content.cards import (
    ELEMENTS,
    PLACES,
    Agenda,
    Apex,
    Element,
    Event,
    God,
    Passage,
    Stage,
    Word,
)
from longtable.games.newborn_world.content.grammar import Grammar
from longtable.games.newborn_world.content.phrasebook import say

FEWEST_WORDS = 50
"""Enough for five full hands, and for the two words that each of ten events keeps."""
FEWEST_AGENDAS = 5


@dataclass(frozen=True, slots=True)
class _Listing:
    words: tuple[Word, ...]
    gods: tuple[God, ...]
    apexes: tuple[Apex, ...]
    agendas: tuple[Agenda, ...]
    events: tuple[Event, ...]
    endings: tuple[Passage, ...]
    grammar: Grammar | None = None


class NewbornContent(Content):
    """A pack that has been checked to be playable, indexed for the rules."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        listing = read_as(_Listing, data)
        self.words = by_id(listing.words)
        self.gods = by_id(listing.gods)
        self.apexes = by_id(listing.apexes)
        self.agendas = by_id(listing.agendas)
        self.events = by_id(listing.events)
        self.endings = listing.endings
        self.grammar = listing.grammar
        self._powers: dict[frozenset[Element], God | Apex] = {
            **{frozenset(god.elements): god for god in listing.gods},
            **{frozenset([apex.element]): apex for apex in listing.apexes},
        }
        if mistakes := list(self._mistakes()):
            raise BadPack(*mistakes)

    def elements_of(self, words: Iterable[str]) -> list[Element]:
        return [self.words[word].element for word in words]

    def raised_by(self, words: Iterable[str]) -> God | Apex:
        """The god of two words' elements, or the Apex if they share one (NW-19, NW-21)."""
        return self._powers[frozenset(self.elements_of(words))]

    def events_at(self, place: tuple[int, Stage]) -> list[Event]:
        return [event for event in self.events.values() if (event.era, event.stage) == place]

    def _mistakes(self) -> Iterable[str | Mistake]:
        if len(self.words) < FEWEST_WORDS:
            yield say(
                "a game needs at least {fewest} words, and there are {count}",
                fewest=FEWEST_WORDS,
                count=len(self.words),
            )
        if len(self.agendas) < FEWEST_AGENDAS:
            yield f"a game needs at least {FEWEST_AGENDAS} agendas"
        yield from self._mistakes_in_genders()
        yield from self._mistakes_in_powers()
        by_name = {god.name.casefold(): god.id for god in self.gods.values()}
        for agenda in self.agendas.values():
            if len(set(agenda.gods)) != len(agenda.gods):
                yield f"{agenda.id} must name three different gods"
            for god in agenda.gods:
                if god not in self.gods:
                    hint = did_you_mean(by_name.get(god.casefold(), god), self.gods)
                    yield f"{agenda.id}: no god has the id “{god}”.{hint}"
        for era, stage in PLACES:
            if not self.events_at((era, stage)):
                yield f"era {era} has no {stage} among the events"
        for event in self.events.values():
            yield from self._mistakes_in_event(event)
        if not self.endings:
            yield "a game needs at least one ending"
        for number, ending in enumerate(self.endings):
            for cause in self._mistakes_in_lines("endings", [ending], (*QUOTE_BLANKS, "god")):
                yield Mistake(cause.removeprefix("endings: "), ("endings", number))

    def _mistakes_in_powers(self) -> Iterable[str]:
        for pair in combinations(ELEMENTS, 2):
            if frozenset(pair) not in self._powers:
                yield f"no god belongs to {pair[0]} and {pair[1]}"
        for element in ELEMENTS:
            if not isinstance(self._powers.get(frozenset([element])), Apex):
                yield f"{element} has no Apex"
        taken: dict[frozenset[Element], str] = {}
        powers: list[God | Apex] = [*self.apexes.values(), *self.gods.values()]
        for power in powers:
            elements = frozenset(power.elements if isinstance(power, God) else [power.element])
            if (first := taken.setdefault(elements, power.id)) != power.id:
                yield f"{power.id} has the elements of {first}. Change that one instead"
        for apex in self.apexes.values():
            if not by_id(apex.changes):
                yield f"{apex.id} lists no changes"
        for power in self._powers.values():
            yield from self._mistakes_in_lines(f"the omens of {power.id}", power.omens, GAP_BLANKS)
            if power.returns:
                yield from self._mistakes_in_lines(
                    f"the returns of {power.id}", power.returns, ("god",)
                )

    def _mistakes_in_genders(self) -> Iterable[str | Mistake]:
        if self.grammar is None:
            if word := next((word for word in self.words.values() if word.gender), None):
                yield (
                    f"{word.id}: English words have no “gender”. For another language, name it"
                    ' under [pack] in a pack.toml, as in language = "es"'
                )
            return
        yield from (Mistake(cause, ("grammar",)) for cause in self.grammar.mistakes())
        for word in self.words.values():
            if cause := self.grammar.why_not_gender(word.gender):
                yield f"{word.id}: {cause}"
        for event in self.events.values():
            cause = self.grammar.why_not_gender(event.trouble_gender, "trouble_gender")
            if cause and event.stage == "crisis":
                yield f"{event.id}: {cause}"

    def _mistakes_in_event(self, event: Event) -> Iterable[str]:
        if (event.era, event.stage) not in PLACES:
            yield f"{event.id}: era {event.era} has no place for its {event.stage}"
        blanks = [blank.name for blank in blanks_in(event.text, self.grammar) if not blank.form]
        if any(blanks.count(gap) != 1 for gap in GAP_BLANKS):
            yield f"{event.id}: its “text” must have the gaps {{1}} and {{2}}, once each"
        known: tuple[str, ...] = GAP_BLANKS + (
            () if event.stage == "introduction" else QUOTE_BLANKS
        )
        if self.grammar and (event.era, event.stage) == (1, "crisis"):
            # Before the first crisis, the trouble has only its English name.
            known = tuple(name for name in known if name != "trouble")
        yield from self._mistakes_in_lines(event.id, [event.text], known)
        yield from self._mistakes_in_lines(f"the tellings of {event.id}", event.tellings, known)

    def _mistakes_in_lines(
        self, where: str, lines: Iterable[str], known: tuple[str, ...]
    ) -> Iterable[str]:
        if not lines:
            yield f"{where}: at least one is needed"
        for line in lines:
            for article, name, form in blanks_in(line, self.grammar):
                if name not in known:
                    hint = did_you_mean(name, known).replace("“", "“{").replace("”", "}”")
                    yield f"{where}: nothing can fill “{{{name}}}” here.{hint}"
                for used in filter(None, (article, form)):
                    if self.grammar and (cause := self.grammar.why_not_form(used)):
                        yield f"{where}: {cause}"
            if self.grammar and line.count("{") != len(blanks_in(line, self.grammar)):
                yield f"{where}: write each blank as {{1}}, {{article 1}} or {{1:form}}"
