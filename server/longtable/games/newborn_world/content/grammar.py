"""How articles, adjectives and verbs agree with a word, in a language that a pack describes.

A choice is written `singular/plural`, and each half may list one form for each gender, between
commas: `el,la/los,las`. The web client's `grammar.ts` applies the same rules to a story's preview.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from longtable.engine import did_you_mean, listed
from longtable.games.newborn_world.content.cards import Name, Noun, Word

Choice = Annotated[str, Field(max_length=100)]
_JOINED_TO_THE_WORD = ("’", "'", "-")


@dataclass(frozen=True, slots=True)
class Grammar:
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")]
    genders: Annotated[tuple[Noun, ...], Field(min_length=1, max_length=20)]
    blank: Name
    """What the TV says for an empty gap."""
    forms: Mapping[Noun, Choice]
    """Choices that the text uses by name."""
    elided: Mapping[Noun, Choice] = field(default_factory=dict)
    """What replaces a form directly before an elided word."""
    elided_starts: tuple[Noun, ...] = ()
    unelided_starts: tuple[Noun, ...] = ()
    articles: Annotated[tuple[Noun, ...], Field(max_length=10)] = ()
    """The forms that a host may type before a pasted word."""
    endings: Mapping[Noun, tuple[Noun, ...]] = field(default_factory=dict)
    """By gender, the endings that suggest it in a pasted word."""

    def gender_of(self, given: str) -> int | None:
        """Which of `genders` is meant. Its first letters are enough."""
        start = given.lower().rstrip(".")
        return next((n for n, name in enumerate(self.genders) if name.startswith(start)), None)

    def is_elided(self, word: Word) -> bool:
        if word.elided is not None:
            return word.elided
        text = f"{word.text.lower()} "
        return any(map(text.startswith, self.elided_starts)) and not any(
            map(text.startswith, self.unelided_starts)
        )

    def agreeing(self, form: str, word: Word, *, before: bool = False) -> str:
        """A named form or a choice, as it agrees with `word`. A name keeps its capital."""
        name = form.lower()
        choice = self.forms.get(name, form)
        if before and self.is_elided(word):
            choice = self.elided.get(name, choice)
        options = choice.split("/")[-1 if word.plural else 0].split(",")
        chosen = options[(self.gender_of(word.gender) or 0) % len(options)]
        return chosen[:1].upper() + chosen[1:] if name in self.forms and form != name else chosen

    def article(self, form: str, word: Word) -> str:
        """What stands directly before `word`, with any space."""
        chosen = self.agreeing(form, word, before=True)
        return chosen if not chosen or chosen.endswith(_JOINED_TO_THE_WORD) else f"{chosen} "

    def why_not_gender(self, given: str, field: str = "gender") -> str | None:
        names = listed((f"“{name}”" for name in self.genders), "or")
        if not given:
            return f"its “{field}” is missing. Write {names}, or the first letter"
        if self.gender_of(given) is None:
            return f"its “{field}” cannot be “{given}”. Write {names}, or the first letter"
        return None

    def why_not_form(self, form: str) -> str | None:
        if form.lower() in self.forms:
            return None
        if "/" not in form and "," not in form:
            return f"the grammar has no form called “{form}”.{did_you_mean(form, self.forms)}"
        return self._why_not_choice(form)

    def mistakes(self) -> Iterable[str]:
        for choice in (*self.forms.values(), *self.elided.values()):
            if cause := self._why_not_choice(choice):
                yield cause
        for name in (*self.elided, *self.articles):
            if name not in self.forms:
                yield f"“{name}” is not among the forms"
        for name in (*self.forms, *self.genders):
            if name != name.lower():
                yield f"write “{name}” in lower case"
        for name in self.endings:
            if self.gender_of(name) is None:
                yield f"“{name}” is not among the genders"

    def _why_not_choice(self, choice: str) -> str | None:
        halves, count = choice.split("/"), len(self.genders)
        if len(halves) <= 2 and all(half.count(",") + 1 in (1, count) for half in halves):
            return None
        return (
            f"“{choice}” must be a singular and a plural with “/” between, each with one form,"
            f" or with {count} between commas"
        )
