import re
import subprocess
import sys

import httpx

from longtable_client import Server
from tests.support.play import party
from tests.support.processes import ROOT, LongtableServer

FROM_THE_WHEEL = """
import sys
sys.path[:] = [{site!r}, *(entry for entry in sys.path if not entry.startswith({source!r}))]
from longtable.cli import main
main()
"""


async def test_an_installed_wheel_serves_the_client_and_the_packs_from_any_folder(tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", site, ROOT], check=True)  # noqa: ASYNC221
    assert (site / "bin" / "longtable").exists()
    launcher = FROM_THE_WHEEL.format(site=str(site), source=str(ROOT / "server"))
    with LongtableServer(tmp_path / "elsewhere", program=[sys.executable, "-c", launcher]) as node:
        async with httpx.AsyncClient(base_url=node.url) as http:
            script = re.search(r'src="(/assets/[^"]+)"', (await http.get("/t/KFM4TX")).text)[1]
            assert (await http.get(script)).status_code == 200
        async with Server(node.url) as api, party(api, "newborn-world") as group:
            await group.finish()
            served = {game["id"] for game in await api.games()}
    assert served == {pack.name for pack in (ROOT / "seeds").iterdir() if pack.is_dir()}
