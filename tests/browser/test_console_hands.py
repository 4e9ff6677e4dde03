"""The GM console outside the fight, under hurried hands: Back, reloads, the log, seats and imports."""

import pytest
from playwright.async_api import expect

from hitpool_client import connect
from tests.browser.console import fill, log_line, press, region, shows, submit
from tests.browser.table import button
from tests.browser.test_console_tabletops import GAME, link
from tests.browser.test_files import DROP, found, open_console
from tests.support.servers import call

pytestmark = pytest.mark.extended


async def click_again(page):
    """Clicks wherever the mouse was left, long enough after the last click for it to count."""
    await page.mouse.down()
    await page.mouse.up()


async def test_the_builder_outlasts_a_reload_and_back_retraces_the_screens(table, open_page):
    crypt = (await table.do("create_encounter", name="Crypt"))["encounter"]
    await table.do("add_horrors", encounter=crypt, name="Ghoul", count=2, level=3, role="elite")
    page = await open_console(table, open_page)
    await button(page, "Encounters").click()
    await button(page, "Build").click()
    await page.get_by_role("radio", name="Real dice").check()
    faces = page.get_by_label("Faces rolled")
    await fill(page, Dice=2)
    for typed, complaint in (("12", "2 dice"), ("1 2 3", "2 dice"), ("1 9", "9")):
        await faces.fill(typed)
        await faces.press("Enter")
        await expect(page.locator("[data-error-for=rolls]")).to_contain_text(complaint)
    assert not table.lines("roll_budget")
    await faces.fill("1 2")
    await faces.press("Enter")
    await button(page, "Custom split").click()
    await fill(page, Share_of_Ghoul_1=7)
    await button(page, "Rename").click()
    await fill(page.get_by_role("dialog"), Name="Vault")

    await page.reload()
    await expect(page.get_by_label("Share of Ghoul 1")).to_have_value("7")
    await button(page, "Rename").click()
    await expect(page.get_by_role("dialog").get_by_label("Name")).to_have_value("Vault")
    for now_shown in (region(page, "Budget"), button(page, "New encounter")):
        await page.go_back()
        await expect(page.get_by_role("dialog")).to_have_count(0)
        await expect(now_shown).to_be_visible()
    await page.go_back()
    await expect(button(page, "Fight")).to_have_attribute("aria-current", "true")


async def test_the_log_is_worked_by_keys_and_holds_still_under_the_pointer(table, open_page):
    first, second = await table.fight({"name": "Ghoul", "count": 2, "max_hp": 20})
    await table.do("damage", targets=[first], amount=3)
    await table.do("damage", targets=[second], amount=5)
    page = await open_console(table, open_page)
    log = page.get_by_role("list", name="Log")
    await log.locator("[tabindex='0']").focus()
    await press(page, "ArrowDown", "u")
    await shows(page, "Ghoul 1", "20/20")
    await expect(log.locator(":focus")).to_be_enabled()
    await press(page, "Enter")
    await shows(page, "Ghoul 1", "17/20")
    await shows(page, "Ghoul 2", "15/20")
    await press(page, "Tab")
    await expect(log.locator(":focus")).to_have_count(0)

    await log_line(page, "5 damage").get_by_role("button").hover()
    await table.do("damage", targets=[first], amount=1)
    await expect(log_line(page, "1 damage")).to_have_count(1)
    await click_again(page)
    await shows(page, "Ghoul 2", "20/20")
    await shows(page, "Ghoul 1", "16/20")
    await page.mouse.move(0, 0)
    await expect(log.get_by_role("listitem").first).to_be_in_viewport()


async def test_encounters_tell_of_a_waiting_hit_and_nothing_slides_under_delete(table, open_page, audit):
    (rat,) = await table.fight({"name": "Rat", "worth": 2}, pool={"hp": 10})
    for name in ("Bridge", "Tower"):
        encounter = (await table.do("create_encounter", name=name))["encounter"]
        for enemy in ("Ogre", "Troll"):
            await table.do("add_horrors", encounter=encounter, name=enemy, max_hp=9)
    page = await open_console(table, open_page)
    await button(page, "Encounters").click()
    await table.do("damage", targets=[rat], amount=3)
    await expect(page.get_by_text("1 thing is waiting for you")).to_be_visible()
    await expect(page.locator(".waiting-badge")).to_have_text("1")

    async def remove_and_click_again(label):
        await button(page, label).click()
        await expect(page.locator(".removed-row")).to_be_focused()
        await click_again(page)

    await remove_and_click_again("Delete Bridge")
    await audit(page)
    await button(page, "Edit").click()
    await remove_and_click_again("Remove Ogre")
    await button(page, "Start fight").click()
    await button(page, "End it and start").click()
    await shows(page, "Troll", "9/9")
    await press(page, "u")
    await table.gm.wait_for(lambda _: table.lines("undo"))
    assert table.gm.view["encounters"][table.gm.view["room"]["encounter"]]["creatures"] == [rat]


async def test_devices_are_told_apart_replaced_and_signed_out(server, table, open_page, audit):
    amy = await table.seat("Amy")
    room = f"/api/v1/rooms/{table.made['room']}"
    page = await open_console(table, open_page)
    await button(page, "People").click()
    amys_row = page.get_by_label("Members").get_by_role("listitem").first
    await expect(amys_row).to_contain_text("A program · last seen just now")

    async def another_link():
        await button(page, "Manage Amy").click()
        await button(page, "Link for another device").click()
        made = await page.get_by_role("textbox", name="seat of Amy").input_value()
        await submit(page, "Close")
        return made

    first = await another_link()
    await expect(amys_row).to_contain_text("Another device · link not used yet")
    assert await another_link() == first
    async with connect(first):
        await expect(amys_row).to_contain_text("online now")
        assert await another_link() != first

    body = {"invite": table.made["invite"], "member": amy.member, "label": "New phone"}
    await call(server.url, "POST", f"{room}/seat-requests", body=body)
    await expect(page.get_by_text("Amy is not online now")).to_be_visible()
    await page.get_by_label("Sign out the 3 old devices").check()
    await audit(page)
    await button(page, "Let in as Amy").click()
    await expect(amys_row.locator(".device-line")).to_have_text(["New phone · link not used yet"])

    await button(page, "Manage Amy").click()
    for _ in range(2):
        await page.get_by_role("radio", name="GM").click()
        await button(page, "Cancel").click()
        await expect(page.get_by_role("radio", name="Player", exact=True)).to_be_checked()
    await submit(page, "Close")
    await button(page, "Sign out of this device…").click()
    await button(page, "Sign out").click()
    await expect(page.get_by_role("link", name="start page")).to_be_visible()
    assert (await call(server.url, "GET", room, table.made["token"]))[0] == 401


async def test_enemy_hp_waits_for_apply_and_the_room_is_renamed_and_tidied(table, open_page):
    await link(table, await table.fight({"name": "Ghoul", "max_hp": 20}))
    page = await open_console(table, open_page)
    await button(page, "Table").click()
    await page.get_by_role("radio", name="Bands").focus()
    await press(page, "ArrowRight", "ArrowRight")
    await button(page, "Apply").click()
    await button(page, "Rename the room").click()
    await fill(page.get_by_role("dialog"), Name="Sunday")
    await submit(page, "Save")
    await expect(page).to_have_title("Sunday · Hitpool")
    await button(page, "Tabletops").click()
    await button(page, "Remove this game…").click()
    await submit(page, "Remove it")
    await expect(region(page, GAME)).to_have_count(0)
    await table.gm.wait_for(lambda view: not view.get("links"))
    assert len(table.lines("set_settings")) == 1
    assert table.gm.view["room"]["settings"]["enemy_hp"] == "none"


async def test_an_import_outlasts_back_and_a_reload_and_a_changed_retry_says_it_arrived(table, open_page):
    page = await open_console(table, open_page)
    await button(page, "Encounters").click()
    await page.evaluate(DROP, ["Bog.csv", "name,hp\nGhoul,22\nTitan,90\nRat,3"])
    await found(page, "Titan").get_by_role("checkbox").uncheck()
    await fill(found(page, "Rat"), Count=4)
    await page.go_back()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.reload()
    await button(page, "Continue importing").click()

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/import", lose_the_answer, times=1)
    await button(page, "Import 5 creatures").click()
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("did not answer")
    await found(page, "Titan").get_by_role("checkbox").check()
    await button(page, "Import 6 creatures").click()
    await expect(page.get_by_text("Your earlier try did arrive")).to_be_visible()
    await submit(page, "Done")
    await expect(button(page, "Import")).to_be_visible()
    await expect(page.locator(".encounter-cards > li")).to_contain_text(["Ghoul, 4 × Rat"])
    assert len(table.gm.view["encounters"]) == 1


async def test_a_file_too_large_to_keep_has_its_ticks_when_it_is_chosen_again(table, open_page, tmp_path):
    file = tmp_path / "Bog.csv"
    file.write_text("name,hp,lore\n" + "".join(f"Beast {n},5,{'x' * 30_000}\n" for n in range(35)))
    page = await open_console(table, open_page)
    await button(page, "Encounters").click()
    await button(page, "Import").click()
    await page.locator("input[type=file]").set_input_files(file)
    await found(page, "Beast 0").get_by_role("checkbox").uncheck()
    await page.reload()
    await button(page, "Continue importing").click()
    await expect(page.get_by_text("Bog.csv was too large to keep")).to_be_visible()
    await page.locator("input[type=file]").set_input_files(file)
    await expect(button(page, "Import 34 creatures")).to_be_visible()
