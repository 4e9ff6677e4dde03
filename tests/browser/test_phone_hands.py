"""The phone page in hurried hands: double taps, Back, reloads and slips of the thumb."""

import pytest
from playwright.async_api import expect

from tests.browser.table import button, double_tap, hurried, key_in, row, shows_own_hp, strike, take

pytestmark = pytest.mark.extended


@pytest.fixture
def phone_of(open_page, wifi, lan):
    return lambda seat, **options: open_page(lan(wifi.through(seat.link)), "phone", **options)


async def test_a_second_tap_does_nothing_on_what_the_first_one_brought(table, wifi, phone_of):
    amy = await table.seat("Amy", "Vex", rolls=[2, 3])
    phone = await phone_of(amy)
    sheet = phone.get_by_role("dialog")

    await double_tap(button(phone, "Damage"), sheet.wait_for)
    await expect(phone.get_by_label("Amount")).to_have_value("")
    await double_tap(button(phone, "1"))
    await expect(phone.get_by_label("Amount")).to_have_value("11")
    await button(sheet, "Close").tap()
    await double_tap(button(phone, "Status"), button(phone, "Prone").wait_for)
    await button(sheet, "Close").tap()

    await double_tap(button(phone, "You may reroll 2 low dice"), sheet.wait_for)
    reroll = button(phone, "Reroll the 2 from level 1")
    await double_tap(reroll, lambda: expect(reroll).to_have_count(0))
    await button(sheet, "Close").tap()

    (ghoul,) = await table.fight({"name": "Ghoul", "max_hp": 9})
    await table.do("set_pace", creature=ghoul, pace=10)
    await expect(button(phone, "Roll Pace")).to_be_visible()
    wifi.drop_replies()
    await button(phone, "Roll Pace").tap()
    await button(phone, "Pace").tap()
    await expect(button(phone, "Sending…")).to_have_count(2)
    await expect(button(sheet, "Sending…")).to_be_disabled()
    await table.gm.wait_for(lambda _: table.lines("roll_pace"))
    assert [line["kind"] for line in table.gm.log if line["by"] == amy.member] == [
        "join",
        "reroll",
        "roll_pace",
    ]


async def test_typing_outlasts_a_stray_tap_back_and_a_reload(table, phone_of):
    phone = await phone_of(await table.seat("Amy", "Vex", max_hp=30))
    amount = phone.get_by_label("Amount")
    await button(phone, "Damage").tap()
    async with hurried(phone):
        for key in "12":
            await button(phone, key).tap()
    await phone.touchscreen.tap(180, 70)
    await phone.reload()
    await expect(amount).to_have_value("12")
    await phone.wait_for_function("history.state?.hitpoolDepth === 1")
    await phone.go_back()
    await expect(amount).to_have_count(0)

    await button(phone, "Damage").tap()
    await expect(amount).to_have_value("12")
    await key_in(phone, 11)
    await shows_own_hp(phone, "19/30")
    await button(phone, "Damage").tap()
    await expect(amount).to_have_value("")


async def test_a_new_hunters_form_outlasts_a_reload_warns_of_slips_and_closes_on_back(table, phone_of):
    await table.hunter("Wren")
    phone = await phone_of(await table.seat("Amy"))
    await button(phone, "Make a new Hunter").tap()
    name = phone.get_by_label("Hunter’s name")
    await name.fill("wren")
    await phone.reload()
    await expect(phone.get_by_text("Wren is already in the party.")).to_be_visible()
    await name.fill("Vex")
    await phone.get_by_label("Durability", exact=True).fill("14")
    await expect(phone.get_by_text("14 looks like a score")).to_be_visible()
    await phone.go_back()
    await expect(button(phone, "Make a new Hunter")).to_be_visible()


async def test_errors_sit_beside_their_fields_and_one_save_is_one_action(table, phone_of):
    amy = await table.seat("Amy")
    phone = await phone_of(amy)
    await phone.get_by_label("Hunter’s name").fill("Vex")
    await phone.get_by_label("Roll", exact=True).tap()
    dice = phone.get_by_label("Your own d8s")
    await dice.fill("12")
    await phone.reload()
    await button(phone, "Create Hunter").tap()
    await expect(dice).to_have_attribute("aria-invalid", "true")
    await dice.fill("5 6")
    await button(phone, "Create Hunter").tap()
    await shows_own_hp(phone, "11/11")

    await phone.get_by_role("button", name="level up or edit").tap()
    for step in ("Raise Maximum HP", "Lower Maximum HP", "Raise Durability"):
        await button(phone, step).tap()
    bonus = phone.get_by_label("Pace bonus", exact=True)
    await bonus.fill("999")
    await button(phone, "Save").tap()
    await expect(bonus).to_have_accessible_description("Pace bonus must be 100 or less.")
    await shows_own_hp(phone, "11/11")
    await bonus.fill("2")
    await button(phone, "Save").tap()
    await shows_own_hp(phone, "12/12")
    await table.gm.wait_for(lambda _: table.lines("batch"))
    assert [line["kind"] for line in table.gm.log if line["by"] == amy.member] == [
        "join",
        "add_hunter",
        "batch",
    ]


async def test_offline_statuses_work_and_undo_takes_back_the_newest_action(table, wifi, phone_of):
    amy = await table.seat("Amy", "Vex", max_hp=30)
    phone = await phone_of(amy)
    await take(phone, 5)
    await shows_own_hp(phone, "25/30")
    wifi.refuse()
    await expect(phone.get_by_text("Offline", exact=True)).to_be_visible()
    await button(phone, "Status").tap()
    await button(phone, "Prone").tap()
    await expect(button(phone, "Prone")).to_have_attribute("aria-pressed", "true")
    await button(phone, "Close").tap()
    await take(phone, 7)
    await button(phone, "Undo the last action: 7 damage to Vex").tap()
    await take(phone, 1)
    wifi.heal()
    await shows_own_hp(phone, "24/30")
    await expect(phone.locator(".hero .chip-row")).to_have_text("Prone")


async def test_held_sideways_a_player_can_send_a_hit_and_is_told_who_can_undo_it(table, phone_of, audit):
    await table.fight({"name": "Ghoul", "max_hp": 12})
    phone = await phone_of(await table.seat("Amy", "Vex"), viewport={"width": 740, "height": 360})
    for opens in ("Damage", "Roll dice"):
        await button(phone, opens).tap()
        for control in await phone.locator(".damage-types, .keypad :not(.damage-types) > button").all():
            await expect(control).to_be_in_viewport(ratio=1)
        await audit(phone)
        await button(phone, "Close").tap()
    await take(phone, 1)
    await strike(phone, 6, "Ghoul")
    await expect(phone.get_by_role("main")).to_contain_text("Wrong? Ask the GM to undo it.")
    await expect(phone.get_by_role("button", name="Undo the last action")).to_have_count(0)


async def test_a_monster_player_who_has_scrolled_is_shown_that_a_hit_waits(table, phone_of):
    (minion,) = await table.fight({"name": "Minion", "worth": 1}, pool={"hp": 10})
    await table.do("batch", commands=[{"type": "add_hunter", "name": f"Hunter {n}"} for n in range(15)])
    mo = await table.seat("Mo")
    await table.do("set_role", member=mo.member, role="monster_player")
    phone = await phone_of(mo)
    await row(phone, "Party", "Hunter 14").scroll_into_view_if_needed()
    await table.do("damage", targets=[minion], amount=3)
    reminder = button(phone, "A hit is waiting. Show it")
    await expect(reminder).to_be_in_viewport()
    await reminder.tap()
    await expect(phone.get_by_label("3 damage on Minion")).to_be_in_viewport()
    await expect(reminder).to_have_count(0)
