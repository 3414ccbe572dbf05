"""Longtable: an event-sourced server for board games played on phones."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["GameEnded", "User", "create_app"]

if TYPE_CHECKING:
    from longtable.web.app import create_app
    from longtable.web.site.hooks import GameEnded, User
else:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that a game's `import longtable.engine` loads no server.
        if name in __all__:
            module = "app" if name == "create_app" else "site.hooks"
            return getattr(import_module(f"longtable.web.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
