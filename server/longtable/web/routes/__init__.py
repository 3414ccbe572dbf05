"""The HTTP routes, a module for each subject."""

from longtable.web.routes import (
    club_games,
    clubs,
    hints,
    history,
    languages,
    links,
    monitoring,
    my_tables,
    openapi,
    packs,
    profiles,
    push,
    reviews,
    screens,
    seats,
    tables,
)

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
