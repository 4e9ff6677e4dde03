"""From the invite to a seat, on a plain-http address."""

import pytest
from playwright.async_api import expect

from tests.browser.table import LONG_NAME, MARKUP, button, shows_own_hp


@pytest.fixture
def scan(open_page, table, lan):
    return lambda link=table.links["join"], **options: open_page(lan(link), "phone", **options)


async def give_name(phone, name):
    await phone.get_by_label("Your name").fill(name)
    await button(phone, "Join the table").tap()


async def seat_request(table, member):
    view = await table.gm.wait_for(lambda view: view["members"][member].get("seat_requests"))
    return view["members"][member]["seat_requests"][0]["token_id"]


async def test_a_newcomer_claims_a_hunter_and_scanning_again_needs_no_taps(scan, table, lan, audit):
    await table.hunter("Vex", max_hp=23)
    await table.hunter("Old Tom", ally=True)
    phone = await scan()
    await expect(phone.get_by_role("heading", name="Friday night")).to_be_visible()
    await give_name(phone, "Amy")
    await expect(phone.get_by_role("button", name="Play ")).to_have_text(["Play Vex23/23"])
    await audit(phone)
    await phone.get_by_role("button", name="Play Vex").tap()
    await shows_own_hp(phone, "23/23")
    assert "token" not in phone.url

    again = await phone.context.new_page()
    await again.goto(lan(table.links["join"]))
    await shows_own_hp(again, "23/23")
    assert len(table.gm.view["members"]) == 2


async def test_a_name_taken_since_the_page_opened_leads_to_that_seat_or_to_another_name(scan, table, audit):
    phone = await scan()
    await expect(phone.get_by_label("Your name")).to_be_visible()
    amy = await table.seat("Amy")
    await give_name(phone, " aMY")
    await expect(phone.get_by_role("heading", name="Amy is already at this table")).to_be_visible()
    await audit(phone)
    await button(phone, "I’m Amy").tap()
    await seat_request(table, amy.member)
    await button(phone, "Withdraw the request").tap()
    await table.gm.wait_for(lambda view: not view["members"][amy.member].get("seat_requests"))

    await button(phone, "Join the table").tap()
    await button(phone, "I’m somebody else").tap()
    await give_name(phone, "Amy B")
    await expect(phone.get_by_text("Who are you playing?")).to_be_visible()
    await table.do("announce", text="All here?")
    assert sorted(member["name"] for member in table.gm.view["members"].values()) == ["Amy", "Amy B", "GM"]


async def test_a_forgotten_seat_comes_back_once_the_gm_approves(scan, table, lan, audit):
    amy = await table.seat("Amy", "Vex", max_hp=23, hp=9)
    for name in (MARKUP, LONG_NAME):
        await table.seat(name)
    phone = await scan(scheme="light")
    await expect(button(phone, f"I’m {MARKUP}")).to_be_visible()
    await audit(phone)

    await button(phone, "I’m Amy").tap()
    await table.do("revoke_token", token_id=await seat_request(table, amy.member))
    await expect(phone.get_by_role("alert")).to_contain_text("The GM didn’t approve")

    await button(phone, "I’m Amy").tap()
    await expect(phone.get_by_text("Waiting for the GM")).to_be_visible()
    await phone.close()
    phone = await phone.context.new_page()
    await phone.goto(lan(table.links["join"]))
    await expect(phone.get_by_text("Waiting for the GM")).to_be_visible()
    await table.do("approve_seat", token_id=await seat_request(table, amy.member))
    await shows_own_hp(phone, "9/23")


async def test_an_old_invite_says_what_to_do(scan, table):
    await table.do("rotate_invite")
    phone = await scan()
    await expect(phone.get_by_role("alert")).to_contain_text("Ask the GM to show the QR code again")


async def test_a_removed_player_is_told_and_can_join_afresh(scan, table, lan):
    amy = await table.seat("Amy", "Vex")
    phone = await scan(amy.link)
    await shows_own_hp(phone, "10/10")
    await table.do("remove_member", member=amy.member)
    await expect(phone.get_by_role("alert")).to_contain_text("Scan the GM’s QR code")
    await phone.goto(lan(table.links["join"]))
    await give_name(phone, "Amy")
    await expect(phone.get_by_role("button", name="Play Vex")).to_be_visible()


async def test_a_seat_moves_to_another_device_and_the_first_really_signs_out(scan, table, wifi, audit):
    amy = await table.seat("Amy", "Vex", max_hp=23)
    first = await scan(wifi.through(amy.link))
    await button(first, "Menu").tap()
    await button(first, "Use another device").tap()
    devices = first.get_by_label("Your devices").locator("p")
    await expect(devices).to_have_text(["this device", "link not used yet"])
    await audit(first)
    link = await first.get_by_role("textbox", name="Link to your seat").input_value()
    second = await scan(f"{amy.link.partition('#')[0]}#{link.partition('#')[2]}")
    await shows_own_hp(second, "23/23")
    await expect(devices).to_have_text(["this device", "online now"])

    async def sign_out():
        await button(first, "Sign out of this device").tap()
        await button(first, "Sign out").tap()

    await button(first, "Close").tap()
    await button(first, "Menu").tap()
    wifi.refuse()
    await sign_out()
    await expect(first.get_by_role("dialog")).to_contain_text("this device is still signed in")
    wifi.heal()
    await sign_out()
    await expect(first.get_by_text("This device is signed out")).to_be_visible()
    await table.gm.wait_for(lambda view: len(view["members"][amy.member]["tokens"]) == 1)


async def test_a_browser_that_blocks_storage_can_still_join_and_reload(scan):
    block = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""
    phone = await scan(before=lambda page: page.add_init_script(block))
    await give_name(phone, "Amy")
    await expect(phone.get_by_text("Who are you playing?")).to_be_visible()
    await phone.reload()
    await expect(phone.get_by_text("Who are you playing?")).to_be_visible()
