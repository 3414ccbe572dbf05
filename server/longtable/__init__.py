"""Longtable: an event-sourced server for board games played on phones."""

from typing import TYPE_CHECKING

__all__ = ["create_app"]

if TYPE_CHECKING:
    from longtable.web.app import create_app
else:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that a game's `import longtable.engine` loads no server.
        if name == "create_app":
            from longtable.web.app import create_app

            return create_app
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
