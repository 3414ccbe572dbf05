"""The server's log: a line for each event, as text or JSON, with no secrets."""

import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum

import orjson

_HIDDEN = "[hidden]"
# Our own lines hold no secrets. These patterns catch what an exception or a library may quote.
_SECRETS = re.compile(
    r"""
      (?<=://)[^\s/]*(?=@)                      # a URL's user and password
    | (?<=password=)[^\s&'"]+
    | (?<![\w-])[\w-]{43}(?![\w-])              # a token
    | (?<![\w-])[0-9a-f]{64}(?![\w-])           # a seed
    """,
    re.VERBOSE | re.ASCII,
)
_URL_PATH = re.compile(r"(https?://[^\s/]+/)[^\s'\"]+")
_USUAL_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class LogLevel(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


class Formatter(logging.Formatter):
    def __init__(self, style: LogFormat, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._as_json = style is LogFormat.JSON
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        if not self._as_json:
            return self._scrub(super().format(record))
        line = {name: value for name, value in vars(record).items() if name not in _USUAL_FIELDS}
        line["message"] = record.getMessage()
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return orjson.dumps(
            {
                "time": datetime.fromtimestamp(record.created, UTC),
                "level": record.levelname.lower(),
                "logger": record.name,
                **{
                    name: value if isinstance(value, int | float) else self._scrub(str(value))
                    for name, value in line.items()
                },
            }
        ).decode()

    def _scrub(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        text = _URL_PATH.sub(rf"\1{_HIDDEN}", _SECRETS.sub(_HIDDEN, text))
        return text.encode(errors="replace").decode()


def start_logging(style: LogFormat, level: LogLevel, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(style, secrets))
    # Below the warning level, libraries log every request with its URL.
    wanted = logging.getLevelNamesMapping()[level.name]
    logging.basicConfig(level=max(wanted, logging.WARNING), handlers=[handler])
    logging.getLogger("longtable").setLevel(wanted)
    logging.captureWarnings(True)
    logging.getLogger("uvicorn.error").addFilter(_is_about_the_server)


def _is_about_the_server(record: logging.LogRecord) -> bool:
    """Drops warnings about malformed requests, with which any client could fill the log."""
    return not str(record.msg).startswith(("Invalid HTTP request", "Unsupported upgrade"))
