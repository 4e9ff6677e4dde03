"""Fights with more enemies than a screen holds."""

import pytest
from playwright.async_api import expect

from hitpool_client import connect
from tests.browser.console import tile
from tests.browser.table import button, row

pytestmark = pytest.mark.extended

WHOLE = "text => text.scrollWidth <= text.clientWidth"


async def test_a_full_tv_keeps_the_acting_enemy_and_counts_those_left_out(table_of, open_page):
    table = await table_of("dnd5e")
    await table.hunter("Vex", max_hp=10)
    mobs = [{"name": name, "count": 40, "max_hp": 5} for name in ("Goblin", "Rat", "Bat", "Zombie")]
    *mob, ogre = await table.fight(*mobs, {"name": "Ogre", "max_hp": 50})
    tv = await open_page(table.links["watch"])
    note, shown = tv.locator(".not-shown"), tv.locator(".foes .tile:visible")
    await table.do("damage", targets=mob[:10], amount=5)
    await expect(note).to_contain_text("10 fallen")
    await table.do("set_pace", creature=ogre, pace=20)
    await table.next_turn()
    await expect(row(tv, "Enemies", "Ogre")).to_be_in_viewport(ratio=1)
    await expect(note).to_have_text(f"{151 - await shown.count()} more in the fight · 10 fallen")
    assert await tv.evaluate("document.documentElement.scrollHeight") <= 768

    for start in (10, 50, 90):
        await table.do("damage", targets=mob[start : start + 40], amount=5)
    await expect(note).to_have_text("130 fallen")
    await expect(shown).to_have_count(31)


async def test_a_small_tile_shows_one_whole_status_and_typing_replaces_a_kept_name(table_of, open_page):
    table = await table_of("dnd5e")
    await table.hunter("Vex", max_hp=10)
    mob = await table.fight(*({"name": name, "count": 40, "max_hp": 15} for name in ("Rat", "Bat")))
    for name, count in (("Prone", 9), ("Poisoned", 6), ("Blinded", 3)):
        await table.do("add_status", targets=mob[:count], name=name)
    page = await open_page(table.links["gm"], viewport={"width": 1366, "height": 650})
    chips = tile(page, "Rat 1").locator(".tile-chips")
    await expect(chips).to_have_attribute("title", "Prone, Poisoned, Blinded")
    assert await chips.get_by_text("Prone").evaluate(WHOLE)

    name = page.get_by_role("dialog").get_by_label("Name", exact=True)
    for typed in ("Grub", "3 Grub"):
        await button(page, "Reinforce").click()
        await expect(name).to_be_focused()
        await page.keyboard.type(typed)
        await expect(name).to_have_value(typed)
        await button(page.get_by_role("dialog"), "Close").click()


async def test_a_player_far_down_the_list_learns_of_a_fall_and_of_becoming_a_gm(table_of, open_page):
    table = await table_of("dnd5e")
    amy = await table.seat("Amy", "Vex", max_hp=10)
    await table.fight({"name": "Rat", "count": 30, "max_hp": 5}, {"name": "Imp", "max_hp": 5, "hidden": True})
    phone = await open_page(amy.link, "phone")
    await row(phone, "Enemies", "Rat 30").scroll_into_view_if_needed()
    await table.do("damage", targets=[amy.hunter], amount=10)
    await expect(button(phone, "Vex: Dying")).to_be_in_viewport()
    await table.do("set_role", member=amy.member, role="gm")
    await expect(phone.get_by_text("You are a GM now")).to_be_in_viewport()
    await expect(row(phone, "Enemies", "Imp")).to_contain_text("Hidden")

    await button(phone, "Vex: Dying").tap()
    await expect(phone.locator(".hero-hp")).to_be_in_viewport()
    await phone.get_by_role("link", name="Open the GM console").tap()
    await expect(tile(phone, "Imp")).to_be_attached()


@pytest.mark.parametrize("device", ["laptop", "phone"])
async def test_the_answers_to_200_saves_stay_in_sight(table_of, open_page, device):
    table = await table_of("dnd5e")
    names = ("Rat", "Bat", "Imp", "Orc", "Elf")
    mob = await table.fight(*({"name": name, "count": 40, "max_hp": 50} for name in names))
    page = await open_page(table.links["gm"], device)
    await table.do("damage", targets=mob, amount="8 fire dex 15")
    for place in (0, 100, 199):
        await page.locator(".saver").nth(place).focus()
        for name in ("Apply", "Roll for all"):
            await expect(page.locator(".save-actions").get_by_text(name)).to_be_in_viewport(ratio=1)
    await page.locator(".save-actions").get_by_text("Apply").click()
    await table.reaches(mob[-1], 42)


async def test_several_waiting_hits_are_dismissed_at_once(table_of, open_page):
    table = await table_of("dnd5e")
    amy = await table.seat("Amy", "Vex", max_hp=10)
    rats = await table.fight({"name": "Rat", "max_hp": 50})
    await table.do("set_settings", player_damage="approve")
    page = await open_page(table.links["gm"])
    async with connect(amy.link) as player:
        for amount in range(1, 21):
            await player.send("damage", targets=rats, amount=amount)
            if amount == 2:
                await expect(button(page, "Approve")).to_have_count(2)
                await expect(button(page, "Dismiss all")).to_have_count(0)
    await expect(button(page, "Approve")).to_have_count(20)
    await expect(button(page, "Dismiss all")).to_be_in_viewport(ratio=1)
    await button(page, "Dismiss all").click()
    await expect(button(page, "Approve")).to_have_count(0)
    await button(page.locator(".toasts"), "Undo").click()
    await expect(button(page, "Approve")).to_have_count(20)

    async with connect((await table.seat("Bo", "Ash", max_hp=10)).link) as other:
        await other.send("damage", targets=rats, amount=30)
    await page.get_by_text("People", exact=True).click()
    await button(page, "Manage Amy").click()
    await button(page.get_by_role("dialog"), "Dismiss all").click()
    await expect(page.get_by_text("Dismissed 20 hits.")).to_be_visible()
    await page.keyboard.press("Escape")
    await expect(button(page, "Approve")).to_have_count(1)
    await table.do("undo", action=table.gm.log[-1]["id"])
    await expect(button(page, "Approve")).to_have_count(21)
    assert await page.get_by_text("Dismissed 20 hits.").count() == 0
