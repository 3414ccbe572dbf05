from pathlib import Path

import httpx
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.testing.packs import UnplayablePack, check_packs, offer_packs

SPANISH = {"mias/pack.toml": '[pack]\nlanguage = "es"'}


def test_a_pack_builds_on_the_one_in_its_language_and_a_missing_gender_is_named(write):
    catalogue = Catalogue.discover()
    write(SPANISH | {"mias/words.csv": "text,element,gender\ntetera,order,F\nmano,love,"})
    with pytest.raises(UnplayablePack, match=r"line 3: word\.mano: its “gender” is missing"):
        list(check_packs(catalogue, Path("mias"), 0, ""))
    write({"mias/words.csv": "text,element,gender\ntetera,order,F"})
    assert "  words: 1 added, 241 in all" in offer_packs(catalogue, [Path("mias")])
    chosen = [catalogue.edition_for("newborn-world", tag).name for tag in ("es", "fr")]
    assert chosen == ["Mias", "Français"]


@pytest.mark.parametrize(
    ("query", "pack", "name"),
    [("", None, "Standard"), ("?lang=es-MX", None, "Español"), ("?lang=fr", "Español", "Español")],
)
async def test_a_new_table_gets_the_pack_in_its_makers_language(
    api, shared_node, query, pack, name
):
    async with httpx.AsyncClient(base_url=shared_node.url) as http:
        made = await http.post(f"/api/tables{query}", json={"game": "newborn-world", "pack": pack})
    assert (await api.view(made.json()["code"]))[1]["table"]["pack"]["name"] == name
