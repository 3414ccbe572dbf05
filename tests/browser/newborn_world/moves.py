"""The moves of The Newborn World, made by tapping."""

import asyncio
import re
from itertools import combinations

from playwright.async_api import expect

TITLE = "The Newborn World"
NAMES = ("Otter", "Heron", "Moth")
STORIES = (
    "Nobody had ordered either of them, but we had signed for the parcel, so we built a shelf.",
    "It was all going well until my aunt tried to milk it. We do not speak of the second Tuesday.",
    "They fell in love at once, which is why the tide still goes out every evening to look.",
)


async def together(phones, move):
    await asyncio.gather(*map(move, phones))


async def begin(phones):
    await phones[0].tap("Start the game")
    await together(phones, lambda phone: phone.tap("Begin the tale"))


def cards(phone, group):
    return phone.page.get_by_role("group", name=group).get_by_role("button", disabled=False)


async def labels(cards):
    """Each as "forest, Nature"."""
    await expect(cards.first).to_be_visible()
    return await cards.evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def element_of(label):
    return label.split(", ")[1]


def of_one_element(words):
    return [(a, b) for a, b in combinations(words, 2) if element_of(a) == element_of(b)]


async def choose_words(phone):
    """Two of one element if the hand has them, so that an Apex is within reach."""
    await phone.is_told("Choose two words")
    hand = await labels(cards(phone, "Your hand"))
    chosen = (of_one_element(hand) or [hand[:2]])[0]
    await phone.tap(*chosen)
    return chosen


async def give_one_of_each(phone, *elements):
    hand = await labels(cards(phone, "Your hand"))
    chosen = [next(word for word in hand if element_of(word) == each) for each in elements]
    await phone.tap(*chosen, "Give words")
    return chosen


async def give_none_of(phone, element):
    hand = await labels(cards(phone, "Your hand"))
    await phone.tap(*[word for word in hand if element_of(word) != element][:2], "Give words")


async def give(phone):
    chosen = list(await choose_words(phone))
    await phone.tap("Give words")
    await expect(phone.button("Redraw")).to_be_hidden()
    return chosen


async def place(phone, *, apex=False):
    """Fill the gaps with words that raise an Apex, or if possible with words that do not."""
    await phone.is_told("Your turn")
    first, *_ = usable = await labels(cards(phone, "The pool"))
    if apex:
        first, _ = of_one_element(usable)[0]
    await phone.tap(first)
    await expect(phone.button(first)).to_have_attribute("aria-pressed", "true")
    partners = [word for word in await labels(cards(phone, "The pool")) if word != first]
    second = max(partners, key=lambda word: bool(of_one_element([first, word])) == apex)
    await phone.tap(second)
    return first, second


async def write(phone, story):
    await phone.tap("Write the story")
    await phone.page.get_by_role("textbox").fill(story)


async def tell(phone, story, *, apex=False):
    words = await place(phone, apex=apex)
    await write(phone, story)
    await phone.tap("Tell it")
    await phone.reaches("tell-read", "vote")
    return words


def story_by(phone, teller):
    return phone.page.get_by_role(
        "button", name=re.compile(f"^Story by .?{re.escape(teller.name)}")
    )


async def vote(phone, teller):
    await story_by(phone, teller).tap()
    await phone.page.get_by_role("button", name="Vote for").tap()


def changes(phone):
    return phone.page.locator(".nw-change").get_by_role("button")


async def back(phone, change):
    await phone.is_told("Back one or more")
    await changes(phone).nth(change).tap()
    await phone.tap("Back this change")


async def move_on(phone, moment):
    await phone.reaches(moment)
    await phone.tap("Continue")
    await expect(phone.page.locator(f"[data-scene={moment}]")).to_be_hidden()


def in_turn(phones, event):
    """The order of telling in the event with this number."""
    first = (event - 1) % len(phones)
    return phones[first:] + phones[:first]


async def finish_event(order):
    """From the stories on. The first player's becomes true."""
    first, second, *_ = order
    for phone, story in zip(order, STORIES, strict=True):
        await tell(phone, story)
    await together(order, lambda phone: vote(phone, second if phone is first else first))
    await together(order, lambda phone: move_on(phone, "ascent"))
    if await first.reaches("select", "back", "era", "ending") == "back":
        await together(order, lambda phone: back(phone, 0))
        await first.tap("Leave it as it is")
        await together(order, lambda phone: move_on(phone, "outcome"))


async def ending_teller(phones):
    await together(phones, lambda phone: phone.is_told("tell"))
    (teller,) = [phone for phone in phones if "You won" in await phone.status.inner_text()]
    return teller
