BUSY = frozenset({"rate_limited", "overloaded"})
"""Codes which mean that the server is busy, so the same request may succeed later."""


class Refused(Exception):
    """The server said no, and nothing changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"
