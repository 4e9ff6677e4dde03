"""What of the built SDK needs Chromium, on a plain-http address. The rest is in tests/typescript/sdk."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from hitpool_client import create_room, join

DOCS = Path(__file__).parents[2] / "docs/sdk.md"
CONNECT = """async ({ room, token, hunter, keep }) => {
    window.sdk = await import("/assets/sdk.js");
    const storage = keep ? localStorage : undefined;
    window.seat = sdk.connect({ server: location.origin, room, token, storage });
    window.hit = (amount) =>
        seat.send({ type: "damage", targets: [hunter], amount }).catch((error) => error.code);
    window.until = (check) => new Promise((done) => {
        seat.on("state", (state) => check(state) && done());
        if (check(seat.state)) done();
    });
    await until(({ status }) => status === "live");
}"""
SETTLED = "until(({ status, unanswered }) => status === 'live' && unanswered.length === 0)"


@pytest.fixture
async def hunter(table):
    return await table.hunter("Vex", max_hp=1000)


@pytest.fixture
def attach(table, hunter):
    async def attach_(page, keep=False):
        await page.evaluate(CONNECT, table.made | {"hunter": hunter, "keep": keep})
        return page

    return attach_


@pytest.fixture
async def page(open_page, wifi, lan):
    """An idle page of the server's origin, behind the failing network."""
    return await open_page(lan(f"{wifi.url}/play/none"), before=lambda page: page.clock.install())


async def test_the_manuals_example_runs(page, table):
    example = re.search(r"```js\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    body = example.split("\n", 1)[1]
    assert await page.evaluate("typeof crypto.randomUUID") == "undefined"
    await page.evaluate(
        f"""async ({{ room, invite }}) => {{
            const {{ Api, connect }} = await import("/assets/sdk.js"), server = location.origin;
            {body}
        }}""",
        table.made,
    )
    await table.gm.wait_for(lambda view: [each["hp"] for each in view["creatures"].values()] == [7])


async def test_waking_finds_a_dead_connection_within_three_seconds(page, attach, wifi):
    await attach(page)
    wifi.blackhole()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    await page.clock.run_for(3_000)
    assert await page.evaluate("seat.state.status") == "reconnecting"


async def test_two_tabs_keep_each_others_commands_and_each_counts_once(page, attach, wifi, table, hunter):
    other = await page.context.new_page()
    await other.goto(page.url)
    tabs = [await attach(tab, keep=True) for tab in (page, other)]
    wifi.blackhole()
    for tab, amount in zip(tabs, (5, 7), strict=True):
        await tab.evaluate("amount => { hit(amount); seat.close(); }", amount)
    await page.wait_for_function("() => localStorage.length === 2")
    wifi.cut()
    wifi.heal()
    for tab in tabs:
        await tab.reload()
        await attach(tab, keep=True)
        await tab.evaluate(SETTLED)
    await table.reaches(hunter, 988)
    assert [line["amount"] for line in table.lines("damage")] == [5, 7]
    assert await page.evaluate("localStorage.length") == 0


async def test_a_gm_is_told_when_the_store_has_lost_actions(start_server, open_page, tmp_path):
    server = await start_server()
    made = await create_room(server.url, server.host_key, "Friday night")
    data = server.folder / "data"
    server.freeze()
    shutil.copytree(data, tmp_path / "earlier")
    server.thaw()
    await join(made["links"]["join"], "Amy")
    console = await open_page(made["links"]["gm"])
    await expect(console.get_by_role("button", name="Invite").first).to_be_visible()

    await server.stop()
    shutil.rmtree(data)
    (tmp_path / "earlier").rename(data)
    await server.start()
    await expect(console.get_by_text("The server lost its latest actions")).to_be_visible()
    await console.get_by_role("button", name="Got it").click()
    await expect(console.get_by_text("The server lost its latest actions")).to_have_count(0)
