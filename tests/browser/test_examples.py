"""The rules' own examples, played wholly through the pages: a GM's laptop and two phones, on real Redis."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.table import button, row, shows_own_hp, strike

pytestmark = pytest.mark.extended


async def open_room(open_page, start_link):
    """Makes a room from the start page, and gives the console and the invite."""
    gm = await open_page(start_link)
    await gm.get_by_label("Room name").fill("Friday night")
    await button(gm, "Make room").click()
    await button(gm, "Invite").click()
    invite = await gm.get_by_role("textbox", name="Invite link").input_value()
    await button(gm, "Close").click()
    return gm, invite


async def sit_down(open_page, invite, name, hunter):
    phone = await open_page(invite, "phone")
    await phone.get_by_label("Your name").fill(name)
    await button(phone, "Join the table").tap()
    await phone.get_by_label("Hunter’s name").fill(hunter)
    await button(phone, "Create Hunter").tap()
    await shows_own_hp(phone, "10/10")
    return phone


async def new_encounter(gm, name, game):
    await button(gm, "Encounters").click()
    await button(gm, "New encounter").click()
    await gm.get_by_role("dialog").get_by_label("Name").fill(name)
    await gm.get_by_role("radio", name=game).check()
    await button(gm, "Create").click()


async def add_enemies(gm, kind, name, count, role=None, level=None, worth=None):
    form = gm.get_by_role("region", name=kind)
    await form.get_by_label("Name", exact=True).fill(name)
    await form.get_by_label("How many").fill(str(count))
    if worth:
        await form.get_by_label("Worth").fill(str(worth))
    else:
        await form.get_by_label("Level").select_option(level)
        await form.get_by_role("radio", name=role).check()
    await form.get_by_role("button", name=f"Add {count} × {name}" if count > 1 else f"Add {kind}").click()
    await expect(form.get_by_label("Name", exact=True)).to_have_value("")


def tile(gm, name):
    return gm.locator("[data-creature]").filter(has_text=name)


async def play_the_52_hp_example(gm, amy, ben):
    await new_encounter(gm, "The flooded crypt", "Obscured")
    await add_enemies(gm, "Horrors", "Wight", 1, role="Elite", level="3")
    await add_enemies(gm, "Horrors", "Ghoul", 3, role="Group", level="1")
    await gm.get_by_role("radio", name="Real dice").check()
    await gm.get_by_label("Faces rolled").fill("2 4")
    await button(gm, "Set budget").click()
    await expect(gm.get_by_role("region", name="Budget")).to_contain_text("46 + 2d6 [2, 4] = 52")
    await expect(gm.get_by_role("region", name="Split")).to_contain_text("26 and 9, 9, 8")
    await button(gm, "Allocate").click()
    await button(gm, "Start fight").click()
    for name, hp in (("Wight", "26/26"), ("Ghoul 1", "9/9"), ("Ghoul 2", "9/9"), ("Ghoul 3", "8/8")):
        await expect(tile(gm, name)).to_contain_text(hp)

    await strike(amy, 13, "Wight")
    await strike(ben, 8, "Ghoul 2", "Ghoul 3")
    for name, hp, band in (
        ("Wight", "13/26", "Bloodied"),
        ("Ghoul 2", "1/9", "Critical"),
        ("Ghoul 3", "0/8", "Down"),
    ):
        await expect(tile(gm, name)).to_contain_text(hp)
        for phone in (amy, ben):
            await expect(row(phone, "Enemies", name)).to_have_text(name + band)

    await tile(gm, "Vex").click()
    await gm.get_by_label("Amount").fill("7")
    await gm.keyboard.press("Enter")
    await shows_own_hp(amy, "3/10")
    await expect(row(ben, "Party", "Vex")).to_contain_text("3/10")


async def play_the_bomb_example(gm, amy, ben):
    await button(gm, "People").click()
    await button(gm, "Manage Ben").click()
    await gm.get_by_role("radio", name="Monster player").click()
    await button(gm, "Close").click()
    await new_encounter(gm, "The gatehouse", "Collective HP")
    await add_enemies(gm, "Monsters", "Minion", 2, worth=1)
    await add_enemies(gm, "Monsters", "Knight", 1, worth=3)
    await gm.get_by_label("Hit points", exact=True).fill("10")
    await gm.keyboard.press("Enter")
    await button(gm, "Start fight").click()
    await button(gm, "End it and start").click()

    await strike(amy, 3, "Minion 1", "Minion 2")
    choices = ["pay, pool 10 → 7", "sacrifice 1 Minion, pool 10 → 8", "sacrifice 2 × Minion, pool stays 10"]
    for screen in (gm, ben):
        await expect(screen.get_by_role("button", name=re.compile("^(pay|sacrifice)", re.I))).to_have_text(
            choices
        )
    await expect(amy.get_by_text("waiting for the monster player")).to_be_visible()

    await ben.get_by_role("button", name=choices[1]).tap()
    await expect(gm.get_by_label("Hit points", exact=True)).to_have_value("8")
    await expect(amy.get_by_label("Pool").get_by_role("listitem").first).to_have_text("Hit points8")
    for screen in (gm, amy, ben):
        await expect(screen.get_by_role("article", name="Minion")).to_contain_text("1 standing")
    await shows_own_hp(amy, "3/10")


async def test_a_table_plays_the_52_hp_example_and_then_the_bomb_example(server, open_page, lan):
    gm, invite = await open_room(open_page, lan(f"{server.url}/#key={server.host_key}"))
    amy = await sit_down(open_page, invite, "Amy", "Vex")
    ben = await sit_down(open_page, invite, "Ben", "Moss")
    await play_the_52_hp_example(gm, amy, ben)
    await play_the_bomb_example(gm, amy, ben)
