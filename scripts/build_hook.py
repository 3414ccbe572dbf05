"""Puts the built web client and the content packs into the wheel."""

import os
import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_web = runpy.run_path(str(Path(__file__).with_name("web.py")))


def _needs_building() -> bool:
    return not os.environ.get("LONGTABLE_SKIP_WEB") and not _web["is_built"]()


class WebClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        needs_node = _needs_building() and not _web["installed_node"]()
        return [_web["NODE_FROM_PYPI"]] if needs_node else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if _needs_building():
            _web["build"]()
        # An editable install finds the packs where they are, so that edits take effect.
        if version != "editable":
            build_data["force_include"]["seeds"] = "longtable/seeds"
