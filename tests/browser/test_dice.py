"""Rolling at nobody, and amounts that are pasted."""

from playwright.async_api import expect

from tests.browser.console import deal, press, prompts, region, shows, tile
from tests.browser.table import button, shows_own_hp

CLIPBOARD = ["clipboard-read", "clipboard-write"]


async def paste(page, text):
    await page.evaluate("text => navigator.clipboard.writeText(text)", text)
    await press(page, "ControlOrMeta+v")


async def test_dice_with_no_target_are_rolled_and_change_no_hp(table, open_page, audit):
    await table.hunter("Vex", max_hp=20)
    page = await open_page(table.links["gm"])
    tv = await open_page(table.links["watch"], "tv", before=lambda page: page.clock.install())
    await expect(tv.get_by_label("Latest")).to_contain_text("Vex")
    await deal(page, 1, "Vex")
    await deal(page, 7)
    await expect(region(page, "Damage and healing")).to_contain_text("Pick a target first")

    await page.keyboard.type("d1")
    await expect(button(page, "Damage")).to_have_count(0)
    await expect(button(page, "Roll openly")).to_be_visible()
    await press(page, "Enter")
    await expect(prompts(page)).to_contain_text("7Rolled at nobody. No HP changed.")
    await expect(tv.get_by_label("Latest")).to_contain_text("GM: Rolled 7")
    await tv.clock.run_for(10_000)
    await expect(tv.get_by_label("Latest")).not_to_contain_text("Rolled")

    await deal(page, "d1+4", key="Shift+Enter")
    await expect(prompts(page)).to_contain_text("For the GM alone")
    await audit(page)
    await button(page, "Use 5 as the amount").click()
    await deal(page, "", "Vex")
    await shows(page, "Vex", "14/20")
    await expect(tv.get_by_label("Latest")).to_contain_text("5 damage")
    await expect(tv.get_by_label("Latest")).not_to_contain_text("Rolled")


async def test_a_player_rolls_for_the_table_or_for_the_gm_alone(table, open_page, audit):
    phone = await open_page((await table.seat("Amy", "Vex")).link, "phone")
    await button(phone, "Roll dice").tap()
    await button(phone, "d20").tap()
    await audit(phone)
    await button(phone, "Roll d20").tap()
    await table.gm.wait_for(lambda _: table.lines("roll_dice"))
    await expect(phone.locator(".roll-total")).to_have_text(
        str(table.lines("roll_dice")[0]["rolled"]["total"])
    )

    await button(phone, "Other dice").tap()
    await phone.get_by_label("Only the GM sees it").check()
    await phone.get_by_label("Dice", exact=True).fill("4d1kh3*11")
    await button(phone, "Roll 4d1kh3*11").tap()
    await expect(phone.locator(".roll-total")).to_have_text("33")
    await button(phone, "Close").tap()
    await expect(phone.get_by_label("Log").get_by_text("Rolled")).to_have_count(1)
    await phone.reload()
    await expect(phone.get_by_role("region", name="Your secret rolls").locator("b")).to_have_text("33")


async def test_an_amount_pasted_from_a_rulebook_is_dealt(table, open_page):
    amy = await table.seat("Amy", "Vex", max_hp=20)
    console = await open_page(table.links["gm"], permissions=CLIPBOARD)
    await tile(console, "Vex").click()
    await paste(console, "3d1 − 1")
    await press(console, "Enter")
    await shows(console, "Vex", "18/20")

    phone = await open_page(amy.link, "phone", permissions=CLIPBOARD)
    await button(phone, "Damage").tap()
    await paste(phone, "(3d1 − 1")
    await press(phone, "Enter")
    await expect(phone.get_by_role("dialog")).to_contain_text("never closed")
    await press(phone, "End", ")", "Enter")
    await shows_own_hp(phone, "16/20")
