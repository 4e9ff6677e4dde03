"""The recap, on the console and on a phone."""

from playwright.async_api import expect

from tests.browser.table import LONG_NAME, MARKUP, button


def tally(page, name):
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


def chart(page, name):
    return page.get_by_role("figure", name=name)


async def test_a_fights_end_offers_its_recap_and_the_tables_has_no_enemy_hp(table, open_page, audit):
    amy = await table.seat("Amy", MARKUP, max_hp=30)
    await table.hunter(LONG_NAME, max_hp=20)
    await table.fight({"name": "Rat", "max_hp": 3}, name="The cellar")
    await table.do("damage", targets=[amy.hunter], amount=2)
    await table.do("end_encounter", encounter=table.gm.view["room"]["encounter"])
    (ghoul,) = await table.fight({"name": "Ghoul", "max_hp": 77})
    await table.do("damage", targets=[ghoul], amount=11, source=amy.hunter)
    await table.do("damage", targets=[amy.hunter], amount=19)
    await table.do("heal", targets=[amy.hunter], amount=5)
    console = await open_page(table.links["gm"])
    phone = await open_page(amy.link, "phone", "light")
    await button(console, "End fight").click()

    for page in (console, phone):
        await button(page, "See the recap").click()
        await expect(tally(page, MARKUP)).to_have_text(["11", "19", "5"])
        await expect(chart(page, MARKUP)).to_contain_text("28 to 14, lowest 9")
        await audit(page)
    await expect(chart(console, "All Horrors")).to_contain_text("77 to 66")
    await expect(phone.get_by_role("figure")).to_have_count(2)

    await phone.get_by_label("Fight", exact=True).select_option(index=1)
    await expect(tally(phone, MARKUP)).to_have_text(["0", "2", "0"])
    await console.keyboard.press("Escape")
    await button(console, "Encounters").click()
    await button(console.get_by_role("listitem", name="The cellar"), "Recap").click()
    await expect(chart(console, "All Horrors")).to_contain_text("3 to 3")


async def test_a_late_hunter_is_charted_from_their_arrival(table, open_page):
    vex = await table.hunter("Vex", max_hp=30)
    await table.fight({"name": "Rat", "max_hp": 3})
    await table.do("damage", targets=[vex], amount=2)
    await table.do("damage", targets=[await table.hunter("Moss", max_hp=20)], amount=5)
    page = await open_page(table.links["gm"])
    await button(page, "End fight").click()
    await button(page, "See the recap").click()
    await expect(chart(page, "Moss")).to_contain_text("Joined late: 20 to 15")
    whole, late = [
        await chart(page, name).locator(".line").evaluate("path => path.getBBox().width")
        for name in ("Vex", "Moss")
    ]
    assert late == whole / 2
