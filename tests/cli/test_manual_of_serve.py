"""The manual names every flag and metric, and gives the rates that the server keeps to."""

import re
from dataclasses import fields

import pytest
import typer

from longtable.cli.serve import serve
from longtable.live.limits import Limits
from longtable.web.limits import AddressLimits, Rate
from tests.support.edge import edge
from tests.support.processes import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def test_the_manual_lists_every_flag():
    program = typer.Typer(add_completion=False)
    program.command()(serve)
    flags = {option.opts[0] for option in typer.main.get_command(program).params}
    assert set(re.findall(r"^\| `(--[a-z-]+)", page("hosting"), re.MULTILINE)) == flags


async def test_the_manual_lists_every_metric(tmp_path):
    async with edge(tmp_path) as site:
        served = re.findall(r"# TYPE (\w+)", (await site.http.get("/metrics")).text)
    assert set(re.findall(r"^\| `(longtable_\w+)", page("monitoring"), re.MULTILINE)) == set(served)


@pytest.mark.parametrize("name", [field.name for field in fields(AddressLimits)])
def test_the_manual_gives_each_limit_of_an_address(name):
    limit = getattr(AddressLimits(), name)
    if isinstance(limit, Rate):
        assert f"`{name}` | {limit.at_once:,} | {limit.a_minute:,} a minute" in page("limits")
    else:
        assert f"`{name}` | {limit:,} at a time" in page("limits")


def test_the_manual_gives_each_rate_of_a_table():
    limits = (getattr(Limits(), field.name) for field in fields(Limits))
    rates = [(f"{rate[1]:,}", f"{rate[0]}") for rate in limits if isinstance(rate, tuple)]
    assert re.findall(r"\| ([\d,]+) \| (\d+) a second", page("limits")) == rates
