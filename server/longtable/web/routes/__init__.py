"""The HTTP routes, a module for each subject."""

from longtable.web.routes import (
    hints,
    history,
    languages,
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
    seats,
    profiles,
    my_tables,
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
