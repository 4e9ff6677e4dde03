"""The built SDK, in Chromium on a plain-http address, against a real server."""

import json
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
    await until(({ status }) => status === "live" || status === "stopped");
}"""
SETTLED = "until(({ status, unanswered }) => status === 'live' && unanswered.length === 0)"
DROPPED = "until(({ status }) => status === 'reconnecting')"


@pytest.fixture
async def hunter(table):
    return await table.hunter("Vex", max_hp=1000)


@pytest.fixture
def attach(table, hunter):
    async def attach_(page, keep=False, token=table.made["token"]):
        await page.evaluate(
            CONNECT, {"room": table.made["room"], "token": token, "hunter": hunter, "keep": keep}
        )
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


async def test_the_view_kept_from_updates_equals_a_fresh_snapshot(page, attach, table, hunter):
    await attach(page)
    ghouls = await table.fight({"name": "Ghoul", "count": 3, "max_hp": 9})
    await table.do("remove_creatures", creatures=[ghouls[0]])
    answer = await page.evaluate("hit(7)")
    state = await page.evaluate("seat.state")
    fresh = await page.evaluate(
        "({ room, token }) => new sdk.Api(location.origin, token).snapshot(room)", table.made
    )
    assert answer == {"action": state["log"][-1]["id"], "result": {"amount": 7}}
    assert (state["view"], state["log"], state["you"]) == (fresh["view"], fresh["log"], fresh["you"])
    assert state["view"]["creatures"][hunter]["hp"] == 993


async def test_commands_whose_answers_were_lost_are_resent_in_order_and_count_once(
    page, attach, wifi, table, hunter
):
    await attach(page)
    wifi.drop_replies()
    await page.evaluate("void (window.hits = [1, 2, 3].map(hit))")
    await table.reaches(hunter, 994)
    wifi.refuse()
    await page.evaluate(DROPPED)
    await page.evaluate("void hits.push(hit(4), hit(5))")
    wifi.heal()
    answers = await page.evaluate("Promise.all(hits)")
    await table.reaches(hunter, 985)
    assert [(line["id"], line["amount"]) for line in table.lines("damage")] == [
        (answer["action"], amount) for amount, answer in enumerate(answers, 1)
    ]


async def test_what_could_never_be_answered_is_refused_at_once(page, attach, wifi, table, hunter):
    await attach(page)
    wifi.refuse()
    assert await page.evaluate("hit('é'.repeat(33_000))") == "limit"
    assert await page.evaluate(r"hit('\ud83d')") == "invalid"
    await page.evaluate("for (let n = 0; n < 100; n++) void hit(1)")
    assert await page.evaluate("hit(1)") == "limit"
    wifi.heal()
    await page.evaluate(SETTLED)
    await table.reaches(hunter, 900)


async def test_a_refusal_rejects_and_the_next_command_is_accepted(page, attach):
    await attach(page)
    refused, accepted = await page.evaluate("Promise.all([hit('lots'), hit(2)])")
    assert (refused, accepted["result"]) == ("invalid", {"amount": 2})


async def test_a_revoked_token_stops_it_for_good(page, attach, wifi, table):
    await attach(page, token=table.made["watch_token"])
    await table.do("rotate_watch_token")
    await page.evaluate("until(({ status }) => status === 'stopped')")
    connections = wifi.accepted
    await page.clock.run_for(30_000)
    await page.evaluate("dispatchEvent(new Event('online'))")
    assert await page.evaluate("hit(1)") == "closed"
    assert wifi.accepted == connections


async def test_timers_that_run_a_minute_late_do_not_drop_a_sound_connection(page, attach):
    await attach(page)
    await page.evaluate(
        "window.statuses = new Set(); void seat.on('state', ({ status }) => statuses.add(status))"
    )
    for _ in range(3):
        await page.clock.fast_forward(60_000)
        await page.evaluate("hit(1)")
    assert await page.evaluate("[...statuses]") == ["live"]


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


async def test_only_old_commands_that_the_server_lacks_are_held(page, attach, wifi, table, hunter):
    await attach(page, keep=True)
    wifi.drop_replies()
    await page.evaluate("void (window.hits = [hit(1)])")
    await table.reaches(hunter, 999)
    wifi.refuse()
    await page.evaluate("void hits.push(hit(20), hit(300))")
    await page.clock.fast_forward(61_000)
    await page.evaluate("void hits.push(hit(4))")
    wifi.heal()
    await page.evaluate(SETTLED)
    assert await page.evaluate("seat.state.held.map(({ command }) => command.amount)") == [20, 300]
    await page.evaluate("const [keep, drop] = seat.state.held; seat.confirm(keep.id); seat.discard(drop.id)")
    outcomes = await page.evaluate(
        "Promise.all(hits).then((all) => all.map((each) => each.result?.amount ?? each))"
    )
    assert outcomes == [1, 20, "discarded", 4]
    await table.reaches(hunter, 975)


async def test_a_newer_servers_additions_are_harmless(open_page, server, attach):
    """The real server, with frames of a later version slipped in after its snapshot."""
    sockets = []

    def extend(socket):
        real = socket.connect_to_server()

        def from_server(text):
            frame = json.loads(text)
            if frame["type"] != "snapshot":
                return socket.send(text)
            socket.send(json.dumps(frame | {"weather": "rain"}))
            socket.send(json.dumps({"type": "thunder"}))
            return socket.send(
                json.dumps({"type": "update", "changes": {"maps": {"m": {"size": 3}}}, "log": []})
            )

        real.on_message(from_server)
        sockets.append(socket)

    page = await open_page(
        f"{server.url}/play/none", before=lambda page: page.route_web_socket("**/ws", extend)
    )
    await attach(page)
    assert (await page.evaluate("hit(2)"))["result"] == {"amount": 2}
    assert await page.evaluate("seat.state.view.maps") == {"m": {"size": 3}}
    assert len(sockets) == 1


async def test_http_failures_name_their_cause(page, attach, wifi, table):
    await attach(page)
    failure = (
        "new sdk.Api(location.origin, 'wrong').listRooms().catch(({ code, message }) => [code, message])"
    )
    assert (await page.evaluate(failure))[0] == "unauthorized"
    wifi.refuse()
    code, message = await page.evaluate(failure)
    assert code == "unreachable"
    assert f":{wifi.port}" in message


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
