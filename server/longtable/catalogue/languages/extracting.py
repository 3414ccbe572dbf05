"""Finding the messages that a catalogue must translate, in source files and in a game's pack."""

import ast
import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from longtable.catalogue.languages.folders import OWN
from longtable.catalogue.languages.messages import gaps_in
from longtable.catalogue.plugins import code_of, own_pack, source_of
from longtable.engine import Game, Phrasebook
from longtable.engine.language.pack_words import map_words
from longtable.engine.language.phrases import CONTEXT_MARK, PACK, compiled

_SCRIPT_CALL = re.compile(
    r"""(?<![\w.])(?<!function )say(?:Rich)?\(\s*
    (?:(?P<literal>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
       (?:\s*,\s*\{\s*context:\s*"(?P<context>[^"]+)"|(?=\s*[,)])))?""",
    re.VERBOSE,
)
_NOT_LITERAL = "the message given to say must be one literal string"


@dataclass
class Extracted:
    keys: dict[str, None] = field(default_factory=dict)
    """In the order of the source, so that a translator sees neighbours together."""
    mistakes: list[str] = field(default_factory=list)

    def add_python(self, files: Iterable[Path]) -> None:
        for file in files:
            source = file.read_text("utf-8")
            nodes = ast.walk(ast.parse(source)) if "say(" in source else ()
            calls = (node for node in nodes if isinstance(node, ast.Call) and _is_say(node))
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                self._add_call(f"{file}:{call.lineno}", call)

    def add_scripts(self, files: Iterable[Path]) -> None:
        for file in files:
            source = file.read_text("utf-8")
            for call in _SCRIPT_CALL.finditer(source):
                line = source.count("\n", 0, call.start()) + 1
                message = call["literal"] and ast.literal_eval(call["literal"])
                self._add(f"{file}:{line}", message, call["context"])

    def add_game(self, game: Game[Any, Any]) -> None:
        self.add_python(code_of(type(game)))
        # A bundled game's guide is among its screens.
        if not source_of(type(game)).is_relative_to(OWN.parent):
            self._add_name(guide_of(game))
        if pack := own_pack(game):
            map_words(pack.data(), game.pack_words, self._add_name)

    def _add_name(self, words: str) -> str:
        if words:
            self.keys[f"{PACK}{CONTEXT_MARK}{words}"] = None
        return words

    def _add_call(self, place: str, call: Any) -> None:
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        message = getattr(call.args[0], "value", None) if call.args else None
        context = getattr(given.pop("context", None), "value", None)
        # A gap that English leaves out could carry a secret that no check for leaks would see.
        if self._add(place, message, context) and gaps_in(str(message))[0] != set(given):
            self.mistakes.append(f"{place}: say must be given exactly the gaps of its message")

    def _add(self, place: str, message: object, context: str | None) -> bool:
        if not isinstance(message, str):
            self.mistakes.append(f"{place}: {_NOT_LITERAL}")
            return False
        try:
            compiled(message, "en")
        except ValueError as error:
            self.mistakes.append(f"{place}: this is not an ICU message ({error})")
        self.keys[f"{context}{CONTEXT_MARK}{message}" if context else message] = None
        return True


def guide_of(game: Game[Any, Any]) -> str:
    return Phrasebook(game.id).named(inspect.cleandoc(type(game).__doc__ or ""))


def _is_say(call: ast.Call) -> bool:
    return getattr(call.func, "id", None) == "say"
