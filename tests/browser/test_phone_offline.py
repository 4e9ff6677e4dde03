"""The phone page on bad Wi-Fi: no hit is lost or doubled, and a stale screen looks stale."""

import pytest
from playwright.async_api import expect

from hitpool_client import connect, create_room
from tests.browser.table import Table, button, row, shows_own_hp, take


@pytest.fixture
async def amy(table):
    return await table.seat("Amy", "Vex", max_hp=100)


@pytest.fixture
async def phone(open_page, wifi, lan, amy):
    page = await open_page(lan(wifi.through(amy.link)), "phone", before=lambda page: page.clock.install())
    await shows_own_hp(page, "100/100")
    return page


async def test_simultaneous_hits_of_which_one_is_resent_each_count_once(table, wifi, amy, phone):
    wifi.drop_replies()
    await take(phone, 5)
    await table.do("damage", targets=[amy.hunter], amount=7)
    await table.reaches(amy.hunter, 88)
    waiting = phone.get_by_role("region", name="Waiting to be sent")
    await expect(waiting).to_contain_text("5 damage to Vex")
    wifi.heal()
    wifi.cut()
    await expect(waiting).to_have_count(0)
    await shows_own_hp(phone, "88/100")
    await expect(phone.get_by_label("Log").get_by_text("damage to Vex")).to_have_count(2)


async def test_a_phone_cut_off_twenty_times_keeps_its_seat_with_no_taps(table, wifi, amy, phone):
    for cut in range(1, 21):
        wifi.refuse()
        for _ in range(3):
            await table.do("damage", targets=[amy.hunter], amount=1)
        wifi.heal()
        await phone.wait_for_function(
            "hp => document.querySelector('.hero-number').textContent == hp", arg=100 - 3 * cut
        )
    await take(phone, 4)
    await shows_own_hp(phone, "36/100")
    assert len(table.gm.view["members"]) == 2


async def test_a_silent_drop_shows_on_phone_and_console_within_15_seconds(
    table, wifi, phone, open_page, audit
):
    console = await open_page(wifi.through(table.links["gm"]), before=lambda page: page.clock.install())
    await expect(console.get_by_role("button", name="Invite").first).to_be_visible()
    wifi.blackhole()
    for page in (phone, console):
        await page.clock.run_for(14_000)
        assert await page.get_by_text("These numbers may be out of date").is_visible()
        await expect(page.locator(".live-page")).to_have_css("filter", "grayscale(1)")
    await audit(phone)


async def test_an_announcement_missed_during_a_drop_still_shows(table, wifi, phone):
    wifi.refuse()
    await table.do("announce", text="Pizza is here")
    wifi.heal()
    await expect(phone.locator(".announcement")).to_have_text("Pizza is here")


async def test_a_hit_entered_offline_survives_a_reload(wifi, phone):
    wifi.refuse()
    await take(phone, 5)
    await expect(phone.get_by_text("1 action is waiting to be sent")).to_be_visible()
    address = phone.url
    await phone.goto("about:blank")
    wifi.heal()
    await phone.goto(address)
    await shows_own_hp(phone, "95/100")


async def test_old_unsent_hits_are_confirmed_one_by_one_after_a_reload(table, wifi, phone):
    wifi.refuse()
    for amount in (5, 7):
        await take(phone, amount)
    await phone.clock.fast_forward(61_000)
    wifi.heal()
    await phone.reload()
    await expect(phone.get_by_text("Not sent: 5 damage to Vex")).to_be_visible()
    await shows_own_hp(phone, "100/100")
    await button(phone, "Discard").tap()
    await expect(phone.get_by_text("Not sent: 7 damage to Vex")).to_be_visible()
    await button(phone, "Send it now").tap()
    await shows_own_hp(phone, "93/100")
    await phone.reload()
    await shows_own_hp(phone, "93/100")
    await expect(phone.get_by_text("Not sent")).to_have_count(0)


async def test_wounds_outlast_the_fight_and_a_killed_server(start_server, open_page):
    server = await start_server()
    made = await create_room(server.url, server.host_key, "Friday night")
    async with connect(made["links"]["gm"]) as gm:
        table = Table(made, gm)
        phone = await open_page((await table.seat("Amy", "Vex", max_hp=23)).link, "phone")
        await table.fight({"name": "Ghoul", "max_hp": 9})
        await take(phone, 14)
        await shows_own_hp(phone, "9/23")
        await table.do("end_encounter", encounter=gm.view["room"]["encounter"])
        await table.fight({"name": "Wight", "max_hp": 9})
        await expect(row(phone, "Enemies", "Wight")).to_be_visible()
        await shows_own_hp(phone, "9/23")

    await server.stop()
    await expect(phone.get_by_text("Offline", exact=True)).to_be_visible()
    await server.start()
    await expect(phone.get_by_text("Live", exact=True)).to_be_visible()
    await shows_own_hp(phone, "9/23")
