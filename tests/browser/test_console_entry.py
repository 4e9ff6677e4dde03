"""What the console adds to a number that the GM types."""

from playwright.async_api import expect

from tests.browser.console import deal, fill, press, shows, tile
from tests.browser.table import button


async def test_a_pool_number_typed_twice_while_offline_counts_once(table, open_page, wifi):
    await table.fight({"name": "Minion", "worth": 1}, pool={"hp": 10})
    page = await open_page(wifi.through(table.links["gm"]))
    points = page.get_by_label("Hit points", exact=True)
    await expect(points).to_have_value("10")
    wifi.refuse()
    for _ in range(2):
        await fill(page, Hit_points=15)
        await press(page, "Enter")
    await expect(page.get_by_text("your last change is still on its way")).to_be_visible()
    await button(page, "Spell points: add 1").click()
    wifi.heal()
    await expect(page.get_by_label("Spell points", exact=True)).to_have_value("1")
    await expect(points).to_have_value("15")


async def test_damage_to_the_other_side_is_from_the_creature_whose_turn_it_is(table, open_page):
    vex = await table.hunter("Vex", max_hp=20)
    await table.fight({"name": "Ghoul", "max_hp": 20})
    await table.do("set_pace", creature=vex, pace=10)
    await table.next_turn()
    page = await open_page(table.links["gm"])
    await tile(page, "Ghoul").click()
    await button(page, "From Vex: remove").click()
    await deal(page, 1)
    await deal(page, 2, "Ghoul")
    await deal(page, 3, "Ghoul", "Vex")
    await shows(page, "Ghoul", "14/20")
    await table.reaches(vex, 17)
    assert [line.get("source") for line in table.lines("damage")] == [None, vex, None]
