"""Collective HP in the GM console."""

from playwright.async_api import expect

from tests.browser.console import deal, fill, press, prompts, submit, tile, undo
from tests.browser.table import button


def counter(page, name="Hit points"):
    return page.get_by_label(name, exact=True)


async def test_a_sacrifice_is_marked_in_words_and_undo_brings_all_of_it_back(table, open_page):
    await table.fight(
        {"name": "Minion", "count": 2, "worth": 1}, {"name": "Knight", "worth": 3}, pool={"hp": 10}
    )
    page = await open_page(table.links["gm"])
    minions = page.get_by_role("article", name="Minion")
    await deal(page, 3, "Minion 1", "Minion 2")
    await button(page, "sacrifice 1 Minion, pool 10 → 8").click()
    await expect(counter(page)).to_have_value("8")
    await expect(minions).to_contain_text("1 standing")
    await expect(tile(page, "Minion 1")).to_contain_text("Sacrificed")

    await undo(page, "Hit of 3 settled")
    await expect(counter(page)).to_have_value("10")
    await expect(minions).to_contain_text("2 standing")
    await expect(prompts(page)).to_contain_text("3 damage on 2 × Minion")


async def test_thirty_targets_get_a_few_choices_and_any_other_can_be_picked(table, open_page):
    classes = [{"name": f"Class{worth}", "count": 6, "worth": worth} for worth in range(1, 6)]
    await table.do("damage", targets=await table.fight(*classes, pool={"hp": 20}), amount=12)
    page = await open_page(table.links["gm"])
    await button(page, "Pick which…").click()
    assert 2 <= await page.locator(".choice").count() <= 8
    await page.get_by_label("Class5 6, worth 5").check()
    await page.get_by_label("Class2 3, worth 2").check()
    await submit(page, "Sacrifice 2")
    await expect(counter(page)).to_have_value("15")
    await expect(tile(page, "Class2 3")).to_contain_text("Sacrificed")


async def test_the_gm_builds_a_boss_and_spends_its_points(table, open_page):
    page = await open_page(table.links["gm"])
    await button(page, "New encounter").click()
    await fill(page, Name="Tower")
    await page.get_by_role("radio", name="Collective HP").check()
    await submit(page, "Create")
    await fill(page, Name="Lich", Worth=6, Class_card="Move 4")
    await page.get_by_label("Boss", exact=True).check()
    await button(page, "Add monsters").click()
    await expect(page.get_by_text("no boss points")).to_be_visible()
    await fill(page, Boss_points=8, Spell_points=3)
    await press(page, "Enter")
    await button(page, "Start fight").click()

    await expect(page.get_by_role("article", name="Lich")).to_contain_text("Move 4")
    await button(page, "Spell points: spend 1").click()
    await expect(counter(page, "Spell points")).to_have_value("2")
    await deal(page, 5, "Lich")
    await page.locator(".choice").first.click()
    await expect(counter(page, "Boss points")).to_have_value("3")


async def test_reinforcements_of_a_class_have_its_figures(table, open_page):
    await table.fight({"name": "Knight", "worth": 3, "boss": True, "card": "Move 4"}, pool={"hp": 10})
    page = await open_page(table.links["gm"])
    await button(page, "Reinforce").click()
    await fill(page, Worth=9)
    await button(page.get_by_role("dialog"), "Knight").click()
    await expect(page.get_by_label("Worth", exact=True)).to_have_value("3")
    await expect(page.get_by_label("Class card")).to_have_value("Move 4")
    await submit(page, "Add monsters")
    await button(page, "Reinforce").click()
    await fill(page, Name="knight")
    await submit(page, "Add monsters")
    view = await table.gm.wait_for(lambda view: len(view["creatures"]) == 3)
    figures = {(each["worth"], each["boss"], each["card"]) for each in view["creatures"].values()}
    assert figures == {(3, True, "Move 4")}
