import re

from longtable.live.catalogue import Catalogue
from longtable.testing.suite import check_game
from tests.support.processes import ROOT


def test_the_manuals_game_passes_the_suite(tmp_path):
    manual = (ROOT / "docs" / "writing-a-game.md").read_text()
    (tmp_path / "high_card.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    rules = Catalogue.discover([tmp_path / "high_card.py"]).rules_of("high-card")
    assert [check_game(rules, seats, "seed").moves for seats in (2, 4)] == [10, 20]
