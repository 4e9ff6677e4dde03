"""The phone's turn list and initiative, for a GM and under a tabletop's combat."""

import pytest
from playwright.async_api import expect

from tests.browser.table import button
from tests.support.combats import TABLETOP, token

pytestmark = pytest.mark.extended


async def test_a_gm_sees_which_turns_are_hidden(table_of, open_page):
    table = await table_of("dnd5e")
    amy = await table.seat("Amy", "Vex", max_hp=10)
    enemies = await table.fight({"name": "Ogre", "max_hp": 5}, {"name": "Imp", "max_hp": 5, "hidden": True})
    for pace, creature in enumerate(enemies):
        await table.do("set_pace", creature=creature, pace=pace)
    await table.next_turn()
    await table.do("set_role", member=amy.member, role="gm")
    phone = await open_page(amy.link, "phone")
    summary, mark = phone.locator(".turns summary"), phone.get_by_role("img", name="Hidden")
    await summary.tap()
    await expect(summary.locator("b").filter(has=mark)).to_have_text("Turn: Imp")
    await expect(phone.locator(".turn-rows li").filter(has=mark)).to_contain_text("Imp")


async def test_no_initiative_is_offered_while_a_combat_leads(table_of, open_page):
    table = await table_of("dnd5e")
    amy = await table.seat("Amy", "Vex", max_hp=10)
    await table.fight({"name": "Ogre", "max_hp": 5})
    phone = await open_page(amy.link, "phone")
    await button(phone, "Initiative").tap()
    sender = {"tabletop": TABLETOP, "tab": "one"}
    await table.do("take_tabletop", **sender)
    order, newcomers = [{"ref": "Vex", "pace": 5}], [token("Vex", "hunter")]
    combat = {"id": "combat", "order": order, "turn": {"round": 1, "ref": "Vex"}, "newcomers": newcomers}
    await table.do("sync_combat", **sender, combat=combat)
    await expect(phone.get_by_role("dialog")).to_contain_text("The tabletop sets your")
    await button(phone.get_by_role("dialog"), "Close").tap()
    await expect(button(phone, "Status")).to_be_visible()
    await expect(button(phone, "Initiative")).to_have_count(0)
    await table.do("forget_tabletop", tabletop=TABLETOP)
    await expect(button(phone, "Initiative")).to_be_visible()
