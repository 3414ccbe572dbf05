from pathlib import Path

import pytest

from tests.browser.playing import new_phone
from tests.support.processes import LongtableServer

__all__ = ["new_phone"]


@pytest.fixture(scope="module")
def arranged_site(tmp_path_factory):
    game = Path(__file__).with_name("arranged.py")
    with LongtableServer(tmp_path_factory.mktemp("arranged"), "--game", game) as server:
        yield server
