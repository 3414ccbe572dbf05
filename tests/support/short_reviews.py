"""Every summary page starts a review, so in tests each stage looks at only a few moves."""

from dataclasses import replace

from longtable.table.review import analysis


def shorten_reviews() -> None:
    analysis.SCREEN = replace(analysis.SCREEN, moves=4)
    analysis.SEARCH = replace(analysis.SEARCH, moves=2)
    analysis.CONFIRM = replace(analysis.CONFIRM, moves=1)
