from tests.live.conftest import clock, open_registry

__all__ = ["clock", "open_registry"]
