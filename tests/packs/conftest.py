from pathlib import Path

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.packs.findings import BadFiles
from longtable.catalogue.packs.reading import read_added


@pytest.fixture(scope="session")
def games():
    return Catalogue.discover().offered


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves files in the current folder, and gives the path of the only one, or their folder's."""
    monkeypatch.chdir(tmp_path)

    def save(files):
        for name, body in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(body.encode() if isinstance(body, str) else body)
        return Path(*files) if len(files) == 1 else Path()

    return save


@pytest.fixture
def read(write, games):
    return lambda files: read_added(write(files), list(games.values()))


@pytest.fixture
def mistakes(read):
    def find(files):
        with pytest.raises(BadFiles) as caught:
            read(files)
        return str(caught.value).splitlines()

    return find
