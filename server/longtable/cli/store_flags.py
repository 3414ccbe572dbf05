"""The flags that name a store, the same for every command that uses one."""

import os
from pathlib import Path
from typing import Annotated

from longtable.cli.serve_flags import flag
from longtable.web.settings import DEFAULT_DATA as DEFAULT_DATA

Data = Annotated[Path, flag("data", "The folder that keeps the games.")]
Redis = Annotated[str | None, flag("redis", "The Redis that keeps the games instead.", "URL")]
WaitReplicas = Annotated[
    int, flag("wait-replicas", "Nothing counts until this many replicas have it.", "N", min=0)
]


def expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on an unknown user)
