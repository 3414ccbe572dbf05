"""The HTTP routes, a module for each subject."""

from longtable.web.routes import (
    hints,
    history,
    monitoring,
    openapi,
    packs,
    push,
    screens,
    seats,
    tables,
)

API_ROUTES = [
    route
    for module in (monitoring, tables, seats, packs, hints, history, screens, push, openapi)
    for route in module.routes
]
