"""The fight screen and its forms in hurried hands: stray keys, typos, reloads and bad Wi-Fi."""

import pytest
from playwright.async_api import expect

from hitpool_client import connect
from tests.browser.console import (
    deal,
    fill,
    log_line,
    press,
    region,
    shows,
    statuses_of,
    submit,
    tile,
    turn_is,
)
from tests.browser.table import button, hurried

pytestmark = pytest.mark.extended

PLACES = """() => [...document.querySelectorAll(".roster, [data-creature], [aria-label=Remove]")]
    .map((element) => element.getBoundingClientRect().toJSON())"""


def bar(page):
    return region(page, "Damage and healing")


def picked(page):
    return page.locator("[data-creature][aria-pressed=true] .name")


async def begin(table, *order):
    for place, creature in enumerate(order):
        await table.do("set_pace", creature=creature, pace=20 - place)
    await table.next_turn()


async def test_picking_moves_and_covers_nothing_and_find_works_at_every_width(table, open_page):
    vex = await table.hunter("Vex")
    ghouls = await table.fight({"name": "Ghoul", "count": 60, "max_hp": 9, "notes": "Bites.\n" * 9})
    await table.do("add_status", targets=ghouls, name="Prone")
    await begin(table, vex, *ghouls[:2])
    page = await open_page(table.links["gm"])
    for width, height in ((1366, 650), (740, 600), (360, 740)):
        await page.set_viewport_size({"width": width, "height": height})
        await tile(page, "Ghoul 2").scroll_into_view_if_needed()
        before = await page.evaluate(PLACES)
        await tile(page, "Ghoul 2").press("Space")
        await press(page, "x")
        await expect(bar(page)).to_contain_text("Private notes")
        assert await page.evaluate(PLACES) == before
        await press(page, "Escape", *"/gh 60", "Enter")
        await expect(picked(page)).to_have_text(["Ghoul 60"])
        await expect(tile(page, "Ghoul 60")).to_be_in_viewport(ratio=0.9)
        await press(page, "Escape")


async def test_keys_act_on_what_was_found_and_after_esc_on_nobody(table, open_page):
    await table.hunter("Amy", max_hp=20)
    ghouls = await table.fight({"name": "Ghoul", "count": 4, "max_hp": 20})
    await table.do("damage", targets=ghouls[3:], amount=20)
    page = await open_page(table.links["gm"])
    await tile(page, "Amy").click()
    await press(page, "Escape", "x", "Delete")
    await expect(bar(page)).to_contain_text("Pick a target first")
    await expect(picked(page)).to_have_count(0)

    await page.keyboard.type("/gh 2, amyy\n")
    await expect(bar(page)).to_contain_text("Nobody here is called “amyy”")
    await press(page, "Backspace", "Enter", *"x8", "Enter")
    await shows(page, "Amy", "16/20")
    await shows(page, "Ghoul 2", "16/20")

    await page.keyboard.type("/gh\nh")
    await expect(page.locator(".tile.unseen .name")).to_have_text(["Ghoul 1", "Ghoul 2", "Ghoul 3"])
    await press(page, "ControlOrMeta+z")
    await expect(page.locator(".tile.unseen")).to_have_count(0)

    await page.keyboard.type("/amy\nsBurn\n")
    await expect(statuses_of(page, "Amy")).to_have_text(["Burn"])
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await press(page, "g")
    await expect(log_line(page, "Burn: Amy").get_by_role("button")).to_be_focused()


async def test_a_name_typed_without_the_slash_goes_to_find_and_reveals_nothing(table, open_page):
    ansel = await table.hunter("Ansel")
    [thing] = await table.fight({"name": "Thing", "max_hp": 9, "hidden": True})
    await table.do("add_horrors", encounter=table.gm.view["room"]["encounter"], name="Hag", max_hp=9)
    await begin(table, ansel, thing)
    page = await open_page(table.links["gm"])
    for hp, name in ((8, "Thing"), (7, "Hag"), (6, "Ansel")):
        await deal(page, 1, "Thing")
        await shows(page, "Thing", f"{hp}/9")
        async with hurried(page):
            await page.keyboard.type(f"{name.lower()}\n")
        await expect(picked(page)).to_have_text([name])
        await press(page, "Escape")
    await turn_is(page, "Ansel")
    await expect(page.locator(".tile.unseen .name")).to_have_text(["Thing"])

    async with hurried(page):
        await page.keyboard.type("ah")
    await expect(page.locator(".tile.unseen")).to_have_count(2)


async def test_a_players_waiting_hit_is_not_dropped_unseen_by_undo_or_by_ending_the_fight(table, open_page):
    amy = await table.seat("Amy", "Vex")
    ghouls = await table.fight({"name": "Ghoul", "max_hp": 9})
    await table.do("set_settings", player_damage="approve")
    page = await open_page(table.links["gm"])
    async with connect(amy.link) as player:
        await player.send("damage", targets=ghouls, amount=6)
    await expect(page.locator(".prompts")).to_contain_text("(at 9/9 HP)")
    await button(page, "End fight").click()
    await expect(page.get_by_role("dialog")).to_contain_text("1 hit is still waiting")
    await submit(page, "Cancel")
    await press(page, "u")
    await expect(page.get_by_text("Undid Amy’s action: 6 damage to Ghoul")).to_be_visible()


async def test_letters_do_nothing_in_the_builder_but_ctrl_z_undoes(table, open_page):
    encounter = (await table.do("create_encounter", name="Tomb"))["encounter"]
    await table.do("add_horrors", encounter=encounter, name="Ghoul", max_hp=9)
    await table.do("add_horrors", encounter=encounter, name="Wight", max_hp=9)
    page = await open_page(table.links["gm"])
    await button(page, "Edit").click()
    await page.get_by_label("How many").focus()
    await page.get_by_label("How many").blur()
    await page.keyboard.type("Mummy Wolf Lull")
    await press(page, "ControlOrMeta+z")
    await expect(page.get_by_text("Undone: ")).to_contain_text("Wight")
    await expect(page.get_by_label("How many")).to_be_visible()
    await table.do("announce", text="All that went before has arrived")
    assert len(table.lines("undo")) == 1


async def test_w_then_a_digit_is_the_real_die_and_a_hidden_turn_is_explained(table, open_page):
    vex = await table.hunter("Vex")
    [lurker] = await table.fight({"name": "Lurker", "max_hp": 30, "hidden": True})
    await table.do("add_status", targets=[lurker], name="Burning")
    await begin(table, vex, lurker)
    page = await open_page(table.links["gm"])
    await turn_is(page, "Vex")
    await press(page, "n")
    await expect(region(page, "Turns")).to_contain_text("The table still sees Vex’s turn")
    await press(page, "w", "9", "Enter")
    await expect(page.get_by_label("Real die")).to_have_attribute("aria-invalid", "true")
    await press(page, "Backspace", "4", "Enter")
    await shows(page, "Lurker", "26/30")


async def test_save_is_all_or_nothing_with_one_undo_and_typing_outlasts_a_reload(table, open_page):
    await table.hunter("Vex", max_hp=20)
    page = await open_page(table.links["gm"])
    await fill(page, Amount=7)
    await tile(page, "Vex").click()
    await page.reload()
    await expect(page.get_by_label("Amount")).to_have_value("7")
    await expect(picked(page)).to_have_text(["Vex"])
    await deal(page, 5)
    await shows(page, "Vex", "15/20")

    await page.keyboard.type("/vex\ne")
    await fill(page, Private_notes="Owes the ferryman", HP=31, Maximum=30, Temporary=2)
    await button(page, "Save").click()
    await expect(page.get_by_label("HP", exact=True)).to_have_attribute("aria-invalid", "true")
    await page.reload()
    await shows(page, "Vex", "15/20")
    await page.keyboard.type("/vex\ne")
    await expect(page.get_by_role("dialog")).to_contain_text("Not saved yet: Private notes, HP, Maximum")
    await expect(page.get_by_label("Private notes")).to_have_value("Owes the ferryman")
    await fill(page, HP=3)
    await submit(page, "Save")
    await shows(page, "Vex", "3/30 +2 temporary")
    await press(page, "u")
    await shows(page, "Vex", "15/20")


async def test_real_dice_are_never_guessed_and_the_party_levels_with_one_undo(table, open_page):
    await table.hunter("Vex", level=3)
    page = await open_page(table.links["gm"])
    await button(page, "Add Hunter").click()
    await page.get_by_role("radio", name="Rolled").check()
    await fill(page, Name="Moss", Real_dice="12")
    await press(page, "Enter")
    await expect(page.get_by_label("Real dice")).to_have_attribute("aria-invalid", "true")
    await fill(page, Real_dice="5 7")
    await submit(page, "Add to the party")

    await button(page, "Level up all").click()
    await shows(page, "Vex", "25/25")
    await shows(page, "Moss", "17/17")
    await press(page, "u")
    await shows(page, "Vex", "20/20")
    await shows(page, "Moss", "12/12")


async def test_statuses_are_offered_and_added_offline(table, open_page, wifi):
    await table.hunter("Vex")
    page = await open_page(wifi.through(table.links["gm"]))
    await tile(page, "Vex").click()
    await press(page, "s")
    await expect(button(page, "Prone")).to_be_visible()
    wifi.refuse()
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await submit(page, "Prone")
    await press(page, "s")
    await submit(page, "Grappled")
    wifi.heal()
    await expect(statuses_of(page, "Vex")).to_have_text(["Prone", "Grappled"])


async def test_more_of_a_hidden_class_are_hidden_and_namesakes_are_told_apart(table, open_page):
    knights = [{"name": "Knight", "worth": 3, "hidden": True}, {"name": "Knight", "worth": 5}]
    before = await table.fight(*knights, pool={"hp": 10})
    page = await open_page(table.links["gm"])
    await expect(page.locator("[data-creature]")).to_have_count(2)
    places = await page.evaluate(PLACES)
    await press(page, "a")
    await expect(picked(page)).to_have_count(1)
    assert await page.evaluate(PLACES) == places

    await press(page, "r")
    await button(page, "Knight worth 3").click()
    await submit(page, "Add monsters")
    view = await table.gm.wait_for(lambda view: len(view["creatures"]) == 3)
    [added] = [each for id, each in view["creatures"].items() if id not in before]
    assert (added["worth"], added["hidden"]) == (3, True)
