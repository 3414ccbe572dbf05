"""Numbers with their nouns, for the gaps of sentences."""

from longtable.games.genesia.content.phrasebook import say


def coins(count: int) -> str:
    return say("{count, plural, one {# coin} other {# coins}}", count=count)


def clans(count: int) -> str:
    return say("{count, plural, one {# clan} other {# clans}}", count=count)


def more_clans(count: int) -> str:
    return say("{count, plural, one {# more clan} other {# more clans}}", count=count)


def cities(count: int) -> str:
    return say("{count, plural, one {# city} other {# cities}}", count=count)


def points(count: int) -> str:
    return say("{count, plural, one {# point} other {# points}}", count=count)


def progress(count: int) -> str:
    return say("{count, plural, one {# progress point} other {# progress points}}", count=count)
