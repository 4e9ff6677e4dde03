"""What the shared components do about hurried hands, seen on pages that use them."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.console import fill
from tests.browser.table import button, double_tap, hurried, tap_at

CONTROL_BOXES = """() =>
    [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, input")]
    .filter((control) => !control.closest(".toasts"))
    .map((control) => control.getBoundingClientRect().toJSON())"""


async def open_console(table, open_page, **options):
    page = await open_page(table.links["gm"], **options)
    await button(page, "Invite").wait_for()
    return page


async def history_is_at(page, entry):
    """Waits until the tab is on this entry of its history, counted from the page's first."""
    await page.wait_for_function("(entry) => navigation.currentEntry.index === entry", arg=entry)


async def test_back_closes_the_top_dialog_and_no_way_of_closing_leaves_an_entry(table, open_page):
    page = await open_console(table, open_page, device="phone")
    dialogs = page.locator("dialog[open]")
    await button(page, "Invite").tap()
    await page.get_by_role("dialog").get_by_role("button", name="Replace").tap()
    await history_is_at(page, 2)
    await expect(button(page, "Cancel")).to_be_focused()
    await page.go_back()
    await expect(dialogs).to_have_count(1)
    await button(page, "Close").tap()
    await history_is_at(page, 0)

    await button(page, "Menu").tap()
    await button(page, "Files").tap()
    await expect(page.get_by_role("dialog", name="Files")).to_be_visible()
    await history_is_at(page, 1)
    await page.go_back()
    await expect(dialogs).to_have_count(0)

    await button(page, "Invite").tap()
    await history_is_at(page, 1)
    await page.reload()
    await button(page, "Invite").wait_for()
    await history_is_at(page, 0)


async def test_a_click_outside_closes_only_a_dialog_with_nothing_entered(table, open_page):
    page = await open_console(table, open_page)
    dialog = page.get_by_role("dialog")
    await double_tap(button(page, "New encounter"), dialog.wait_for)
    await expect(dialog).to_be_visible()
    await tap_at(page, 5, 400)
    await expect(dialog).to_have_count(0)

    await button(page, "New encounter").click()
    await fill(dialog, Name="Old tower")
    await tap_at(page, 5, 400)
    name = dialog.get_by_label("Name", exact=True)
    await expect(name).to_be_focused()
    async with hurried(page):
        await name.dblclick(position={"x": 20, "y": 20})
    await page.keyboard.type("New")
    await expect(name).to_have_value("New tower")


async def test_a_doubled_or_held_enter_stops_at_the_dialog_that_it_opened(table, open_page):
    page = await open_console(table, open_page)
    await button(page, "Invite").focus()
    async with hurried(page):
        await page.keyboard.press("Enter")
        await expect(button(page, "Close")).to_be_focused()
        await page.keyboard.down("Enter")
    await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await expect(page.get_by_role("dialog")).to_be_visible()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_waiting_hit_is_paid_once_however_slow_the_answer(table, open_page):
    minions = await table.fight({"name": "Minion", "count": 2, "worth": 1}, pool={"hp": 10})
    await table.do("damage", targets=minions, amount=3)
    sent, line_is_clear = [], asyncio.Event()

    def slow_line(socket):
        server = socket.connect_to_server()

        async def forward(frame):
            if "resolve_hit" in frame:
                sent.append(frame)
                await line_is_clear.wait()
            server.send(frame)

        socket.on_message(forward)

    page = await open_console(table, open_page, before=lambda page: page.route_web_socket("**/ws", slow_line))
    choices = page.locator(".choice")
    await choices.first.click()
    await expect(choices.last).to_have_attribute("aria-busy", "true")
    await choices.first.click(force=True)
    await choices.last.click(force=True)
    line_is_clear.set()
    await expect(choices).to_have_count(0)
    assert len(sent) == 1


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (360, 740), (740, 360)])
async def test_a_toast_neither_covers_nor_moves_a_control(table, open_page, width, height):
    await table.fight({"name": "Minion", "count": 30, "worth": 1}, pool={"hp": 10})
    viewport = {"width": width, "height": height}
    page = await open_console(table, open_page, viewport=viewport, reduced_motion="reduce")
    toast = page.locator(".toasts .notice")

    await page.get_by_label("Hit points", exact=True).fill("lots")
    before = await page.evaluate(CONTROL_BOXES)
    await page.keyboard.press("Enter")
    await expect(toast).to_contain_text("“lots” is not a whole number")
    assert await page.evaluate(CONTROL_BOXES) == before
    app, box = await page.locator("#app").bounding_box(), await toast.bounding_box()
    assert app["y"] + app["height"] <= box["y"] <= height - box["height"]

    await button(page, "Invite").click()
    copy = page.get_by_role("dialog").get_by_role("button", name="Copy").first
    await copy.click(trial=True)
    before = await page.evaluate(CONTROL_BOXES)
    await copy.click()
    await expect(toast).to_contain_text("Link copied")
    assert await page.evaluate(CONTROL_BOXES) == before
    dialog, box = await page.get_by_role("dialog").bounding_box(), await toast.bounding_box()
    assert 0 <= box["y"] <= dialog["y"] - box["height"]
