"""The sheet that holds the events and each conversation."""

import re

from playwright.async_api import expect


def talk_button(phone):
    return phone.page.get_by_role("button", name=re.compile("^(Chat|What has happened, and chat)"))


def tab(phone, title):
    return phone.page.get_by_role("tab", name=title)


def field(phone):
    return phone.page.get_by_role("textbox", name="Message to")


def lines(phone):
    """Those that the table has, and those that are on their way."""
    return phone.page.get_by_role("log").locator(".words")


def bubbles(phone):
    return phone.page.locator(".bubble")


async def open_talk(phone, title=None):
    await talk_button(phone).tap()
    if title:
        await tab(phone, title).tap()


async def write(phone, words):
    await field(phone).fill(words)
    await phone.tap("Send")


async def has_heard(phone, *words):
    await expect(phone.page.locator(".unsent")).to_have_count(0)
    await expect(lines(phone)).to_have_text(list(words))
