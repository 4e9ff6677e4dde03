"""Seats, links, and what the table is shown, from the GM console."""

import pytest
from playwright.async_api import expect

from hitpool_client import HitpoolError, connect, join
from tests.browser.console import fill, region
from tests.browser.table import button
from tests.support.servers import call


async def test_the_invite_copies_on_plain_http_and_can_be_replaced(table, open_page, lan):
    page = await open_page(lan(table.links["gm"]))
    await button(page, "Invite").click()
    link = page.get_by_role("textbox", name="Invite link")
    old = await link.input_value()
    await expect(page.get_by_role("img", name="QR code")).to_have_js_property("complete", True)
    assert old == lan(table.links["join"])
    async with connect(await join(table.links["join"], "Amy")):
        await expect(page.get_by_role("dialog")).to_contain_text("Here now:Amy")
    await button(page, "Copy: Invite link").click()
    await button(page, "Replace this link…").click()
    await button(page, "Replace it").click()
    await expect(link).not_to_have_value(old)
    with pytest.raises(HitpoolError, match="invite"):
        await join(table.links["join"], "A stranger")

    await button(page, "Close").click()
    await button(page, "Table").click()
    await page.get_by_label("Announcement").press("ControlOrMeta+v")
    await expect(page.get_by_label("Announcement")).to_have_value(old)


async def test_the_gm_lets_a_device_in_signs_it_out_and_frees_the_seat(server, table, open_page):
    amy = await table.seat("Amy", "Vex")
    room = f"/api/v1/rooms/{table.made['room']}"
    page = await open_page(table.links["gm"])

    async def ask(label):
        body = {"invite": table.made["invite"], "member": amy.member, "label": label}
        return (await call(server.url, "POST", f"{room}/seat-requests", body=body))[1]["token"]

    async def status(token):
        return (await call(server.url, "GET", room, token))[0]

    stranger = await ask("Odd phone")
    await button(page, "Turn down").click()
    await expect(button(page, "Turn down")).to_have_count(0)
    phone = await ask("New phone")
    await button(page, "Let in as Amy").click()
    await button(page, "People").click()
    await button(page, "Manage Amy").click()
    await button(page, "Sign out New phone").click()
    assert (await status(stranger), await status(phone)) == (401, 200)
    await button(page, "Sign it out").click()
    await expect(button(page, "Sign out New phone")).to_have_count(0)
    assert await status(phone) == 401

    await button(page, "Link for another device").click()
    async with connect(await page.get_by_role("textbox", name="seat of Amy").input_value()) as tablet:
        assert tablet.you["member"] == amy.member
        await expect(page.get_by_label("Members").get_by_role("listitem").first).to_contain_text("Online")
        await button(page, "Free Vex").click()
        await tablet.wait_for(lambda view: "owner" not in view["creatures"][amy.hunter])
    await button(page, "Remove from the room").click()
    await button(page.get_by_role("dialog"), "Remove").click()
    await expect(region(page, "People")).not_to_contain_text("Amy")


async def test_the_preview_shows_what_the_table_gets_and_no_more(table, open_page):
    first, second, _ = await table.fight(
        {"name": "Ghoul", "count": 2, "max_hp": 100}, {"name": "Lurker", "max_hp": 9, "hidden": True}
    )
    await table.do("damage", targets=[first], amount=51)
    await table.do("damage", targets=[second], amount=74)
    page = await open_page(table.links["gm"])
    await button(page, "Table").click()
    await fill(page, Announcement="The lights go out.")
    await button(page, "Announce").click()
    await button(page, "See what the table sees").click()
    preview = page.get_by_role("dialog")
    await expect(preview.get_by_label("Log")).to_contain_text("The lights go out.")
    await expect(preview.locator(".hp-text")).to_have_text(["Bloodied", "Bloodied"])
    await expect(preview).not_to_contain_text("Lurker")
    one, other = await preview.locator(".hp-bar").evaluate_all("bars => bars.map((bar) => bar.outerHTML)")
    assert one == other

    await button(page, "Close").click()
    await page.get_by_role("radio", name="Numbers").click()
    await button(page, "Apply").click()
    await button(page, "See what the table sees").click()
    await expect(preview.locator(".hp-text")).to_have_text(["49/100", "26/100"])

    await button(page, "Close").click()
    await button(page, "TV and stream display").click()
    await page.goto(await page.get_by_role("textbox", name="Overlay link").input_value())
    await expect(page.locator("html.overlay")).to_contain_text("49/100")


async def test_a_players_token_opens_no_console(table, open_page):
    amy = await table.seat("Amy")
    page = await open_page(amy.link.replace("/play/", "/gm/"))
    await expect(page.get_by_role("alert")).to_contain_text("This seat is not a GM’s")
