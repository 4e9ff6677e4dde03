"""A room to test pages against, and what a thumb does on the phone page."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

from playwright.async_api import expect

from hitpool_client import connect, join

MARKUP = "<img src=x onerror=reportError(1)><b>Bold</b>"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 2
DOUBLE_TAP_MS = 200


@dataclass
class Seat:
    link: str
    member: str
    hunter: str | None


class Table:
    """`gm` is the Python client in the GM's seat."""

    def __init__(self, made, gm):
        self.made = made
        self.links = made["links"]
        self.gm = gm

    async def do(self, command, **fields):
        return (await self.gm.send(command, **fields))["result"]

    async def hunter(self, name, **fields):
        return (await self.do("add_hunter", name=name, **fields))["creature"]

    async def seat(self, name, hunter=None, **fields):
        """Seats a player, with a Hunter of that name if one is given."""
        link = await join(self.links["join"], name)
        async with connect(link) as player:
            member = player.you["member"]
        return Seat(link, member, hunter and await self.hunter(hunter, owner=member, **fields))

    async def fight(self, *enemies, name="The flooded crypt", **fields):
        """Starts a fight, and gives its enemies' ids. With a `pool` they are monsters, else Horrors."""
        mode, add = ("collective", "add_monsters") if "pool" in fields else ("budget", "add_horrors")
        encounter = (await self.do("create_encounter", name=name, mode=mode, **fields))["encounter"]
        ids = []
        for enemy in enemies:
            ids += (await self.do(add, encounter=encounter, **enemy))["creatures"]
        await self.do("start_encounter", encounter=encounter)
        return ids

    async def next_turn(self):
        turns = self.gm.view["encounters"][self.gm.view["room"]["encounter"]]["turns"]
        current = {"creature": turns["current"]} if "current" in turns else {}
        await self.do("next_turn", round=turns["round"], **current)

    async def reaches(self, creature, hp):
        await self.gm.wait_for(lambda view: view["creatures"][creature]["hp"] == hp)

    def lines(self, kind):
        return [line for line in self.gm.log if line["kind"] == kind]


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


@asynccontextmanager
async def hurried(page):
    """Within it, taps and keys come 200 ms apart by the page's clock. Elsewhere they come a second apart."""
    await page.evaluate(f"window.pressGapMs = {DOUBLE_TAP_MS}")
    yield
    await page.evaluate("delete window.pressGapMs")


async def tap_at(page, x, y):
    """Presses whatever is there: with a finger on a phone, else with the mouse."""
    touch = await page.evaluate("navigator.maxTouchPoints > 0")
    await (page.touchscreen.tap(x, y) if touch else page.mouse.click(x, y))


async def double_tap(control, between=None):
    """Taps a control, then the same spot 200 ms later. `between()` waits for what the first tap brings."""
    page = control.page
    await control.click(trial=True)
    box = await control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await tap_at(page, *spot)
    if between:
        await between()
    async with hurried(page):
        await tap_at(page, *spot)


def row(page, section, name):
    """One creature in the "Party" or "Enemies" of a phone or a display."""
    return page.get_by_label(section, exact=True).get_by_role("listitem").filter(has_text=name).last


async def shows_own_hp(phone, text):
    await expect(phone.locator(".hero-hp")).to_have_text(text)


async def key_in(phone, amount):
    """Taps the amount into the open keypad, and sends it."""
    keypad = phone.get_by_role("dialog")
    for key in str(amount):
        await keypad.get_by_text(key, exact=True).and_(phone.get_by_role("button")).tap()
    await keypad.get_by_role("button", name=re.compile("^(Take|Deal|Heal|Set to) ")).tap()


async def take(phone, amount):
    await button(phone, "Damage").tap()
    await key_in(phone, amount)


async def strike(phone, amount, *names):
    for name in names:
        await phone.get_by_label("Enemies").get_by_role("button", name=re.compile(f"^{name}")).tap()
    await phone.get_by_role("button", name=re.compile(r"^Hit \d+ target")).tap()
    await key_in(phone, amount)
