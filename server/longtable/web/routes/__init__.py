"""The HTTP routes, a module for each subject."""

from longtable.web.routes import (
    hints,
    history,
    languages,
    links,
    monitoring,
    openapi,
    packs,
    push,
    reviews,
    screens,
    seats,
    tables,
)
from longtable.web.routes.people import club_games, clubs, my_tables, profiles

_SUBJECTS = (
    monitoring,
    tables,
    links,
    seats,
    profiles,
    my_tables,
    clubs,
    club_games,
    packs,
    hints,
    history,
    reviews,
    screens,
    languages,
    push,
    openapi,
)
API_ROUTES = [route for module in _SUBJECTS for route in module.routes]
