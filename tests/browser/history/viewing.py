"""What the tests of several pages look at."""

import httpx
from playwright.async_api import expect

from tests.browser.inspection import SIZES

TELEVISION = {"viewport": SIZES["television"], "device_scale_factor": 1, "has_touch": False}


async def shows_move(phone, seq):
    await expect(phone.page.locator(".replay")).to_have_attribute("data-seq", str(seq))


async def timeline(site, code):
    async with httpx.AsyncClient(timeout=60) as http:
        return (await http.get(f"{site.url}/api/tables/{code}/timeline")).json()


async def news_at(site, code, seq):
    """The public news up to a record."""
    async with httpx.AsyncClient(timeout=60) as http:
        return (await http.get(f"{site.url}/api/tables/{code}/replay?at={seq}")).json()["news"]


def link(phone, name):
    return phone.page.get_by_role("link", name=name, exact=True)


async def look_through(phone, name):
    await phone.page.get_by_role("button", name="Whose eyes").tap()
    await phone.sheet.get_by_role("button", name=name).tap()
    await expect(phone.button(f"Whose eyes: {name}")).to_be_visible()
