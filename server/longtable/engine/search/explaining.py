"""Saying what a move achieves, from samples of what its seat may know."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.content.packs import Content
from longtable.engine.game import Game
from longtable.engine.language.phrases import joined, say, uncapitalised
from longtable.engine.moves import Move
from longtable.engine.position import Position, advance
from longtable.engine.search.describing import label_and_choices
from longtable.engine.secrets.reveals import is_sealed
from longtable.engine.secrets.sampling import sample_position

_SAMPLES = 12
"""Enough that a tossed coin all but never falls the same way in every one."""


def explain_move(
    game: Game[Any, Any],
    content: Content,
    position: Position[Any],
    move: Move,
    names: Sequence[str],
    chance: Chance,
) -> str:
    """What follows from `move` in every sample, or "". Whatever differs is left out."""
    seat = move.seat
    samples = [sample_position(position, seat, chance) for _ in range(_SAMPLES)]
    outcomes = [advance(sample, move, names) for sample in samples]
    own_words = {
        game.explain_move(sample.scene(seat), move, outcome.position.scene(seat))
        for sample, outcome in zip(samples, outcomes, strict=True)
    }
    if len(own_words) == 1 and (words := own_words.pop()):
        return words
    told = [tuple(news.text for news in each.news if news.reaches(seat)) for each in outcomes]
    # Samples can agree by luck, so a move that turns up something unknown promises nothing.
    is_sure = len(set(told)) == 1
    # What follows a sealed answer is the doing of every seat, and says little about this one.
    news = "" if is_sealed(position) else next(_agreed_news(told), "")
    ends = [outcome.position for outcome in outcomes]
    if all(end.result and seat in end.result.winners for end in ends):
        effect = say("It wins the game.") if is_sure else say("It should win the game.")
    else:
        effect = next(_agreed_changes(game, content, samples[0], ends, names, is_sure), "")
    if not effect:
        return news
    if news:
        return joined([news, effect])
    words = describe_without_secrets(game, content, position, move, names, chance)
    return joined([words, effect], ". ")


def describe_without_secrets(
    game: Game[Any, Any],
    content: Content,
    position: Position[Any],
    move: Move,
    names: Sequence[str],
    chance: Chance,
) -> str:
    """Like `describe_move`, for a game in play: the game's own words may name a hidden card."""
    samples = (sample_position(position, move.seat, chance) for _ in range(_SAMPLES))
    own_words = {game.describe_move(sample.scene(move.seat), move) for sample in samples}
    if len(own_words) == 1 and (words := own_words.pop()):
        return words
    return label_and_choices(game, content, position, move, names)


def _agreed_news(told: Sequence[Sequence[str]]) -> Iterator[str]:
    agreed = takewhile(lambda texts: len(set(texts)) == 1, zip(*told, strict=False))
    return (texts[0] for texts in agreed if texts[0])


def _agreed_changes(
    game: Game[Any, Any],
    content: Content,
    start: Position[Any],
    ends: Sequence[Position[Any]],
    names: Sequence[str],
    is_sure: bool,
) -> Iterator[str]:
    """The changes to the figures on the game's chart, such as scores."""
    before, *afters = (
        game.progress(game.public_view(position.scene(None)), content)
        for position in (start, *ends)
    )
    for was, now, *others in zip(before.figures, *(a.figures for a in afters), strict=False):
        if was.value != now.value and all(other == now for other in others):
            who = was.label or names[was.seat or 0]
            yield say(
                "{who}{ends_in_s, select, true {’} other {’s}} {measure}"
                " {sure, select, true {will} other {should}} go from {was} to {now}.",
                who=who,
                ends_in_s=who.endswith("s"),
                measure=uncapitalised(before.measure) if before.measure else say("score"),
                sure=is_sure,
                was=str(was.value),
                now=str(now.value),
            )
