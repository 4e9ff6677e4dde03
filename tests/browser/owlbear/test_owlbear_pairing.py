"""Installing the extension, and each way to a seat."""

import json
from urllib.parse import urljoin, urlsplit

import aiohttp
import pytest
from playwright.async_api import expect

from tests.browser.owlbear.rodeo import BLOCK_STORAGE, becomes
from tests.browser.table import button
from tests.support.servers import call, until

pytestmark = pytest.mark.extended

HTTPS = "https://table.test"


async def mirror(page, origin, site):
    """Shows a site at another origin."""

    async def relay(route):
        await route.fulfill(response=await route.fetch(url=urljoin(site, urlsplit(route.request.url).path)))

    await page.route(f"{origin}/**", relay)


async def test_the_manifest_is_open_to_owlbear_and_names_pages_that_may_be_framed(server):
    async with aiohttp.ClientSession(server.url, raise_for_status=True) as http:
        answer = await http.get("/owlbear/manifest.json")
        manifest = await answer.json()
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert 0 < len(manifest["description"]) <= 128
        assert (await http.get(manifest["icon"])).content_type == "image/svg+xml"
        for path in manifest["background_url"], manifest["action"]["popover"]:
            assert (await http.get(path)).headers["Content-Security-Policy"].endswith("frame-ancestors *")


async def test_the_manifest_keeps_the_path_of_the_public_url(start_server):
    server = await start_server("--public-url", "https://table.test/hp")
    _, manifest = await call(server.url, "GET", "/owlbear/manifest.json")
    assert manifest["background_url"] == "/hp/owlbear/background"


async def test_an_invite_seats_a_newcomer_or_a_known_player_even_with_storage_blocked(
    table, open_rodeo, host
):
    sam = await table.seat("Sam", "Ada", max_hp=20)
    another_site = host.replace("127.0.0.1", "localhost")
    rodeo = await open_rodeo(url=another_site, before=lambda page: page.add_init_script(BLOCK_STORAGE))
    await rodeo.set(crowded=True)
    kim = await rodeo.join("kim")
    await kim.paste("https://table.test/join")
    await expect(kim.popover.get_by_role("alert")).to_contain_text("not a whole Hitpool link")
    await kim.paste(table.links["gm"] + "x")
    await expect(kim.popover.get_by_role("alert")).to_contain_text("That link doesn’t work")

    await kim.paste(table.links["join"])
    await button(kim.popover, "I’m new: join as Kim").click()
    await kim.connected()
    await expect(kim.popover.get_by_text("won’t keep your link")).to_be_visible()

    await button(kim.popover, "Disconnect").click()
    await kim.paste(table.links["join"])
    await button(kim.popover, "I’m Sam").click()
    (request,) = await until(lambda: table.gm.view["members"][sam.member].get("seat_requests"))
    await table.do("approve_seat", token_id=request["token_id"])
    await kim.popover.get_by_role("button", name="Ada").click()
    await kim.strike("Damage", 6)
    await table.reaches(sam.hunter, 14)

    await table.do("revoke_token", token_id=request["token_id"])
    await expect(kim.popover.get_by_role("alert")).to_contain_text("That link doesn’t work")


async def test_only_the_display_link_is_handed_out_and_only_while_the_gm_chooses(table, rodeo, owl):
    await table.fight({"name": "Ghoul", "max_hp": 713})
    await rodeo.place("ghoul", "Ghoul")
    await owl.link("ghoul")
    early = await rodeo.join("early")
    await early.do("openPopover")
    await expect(button(early.popover, "Connect")).to_be_visible()
    assert table.made["watch_token"] not in json.dumps(await rodeo.get("shared"))

    await owl.popover.get_by_label("Show bars to everyone").check()
    await early.sees({"ghoul": "Unhurt"})
    late = await rodeo.join("late")
    await late.sees({"ghoul": "Unhurt"})
    await expect(early.popover.get_by_label("Amount")).to_have_count(0)

    await late.do("answers.BROADCAST_SEND_MESSAGE", {"channel": "app.hitpool/display", "data": {}})
    await table.do("damage", targets=list(table.gm.view["creatures"]), amount=1)
    await early.sees({"ghoul": "Hurt"})  # a player cannot take it back
    await table.do("rotate_watch_token")
    await table.do("damage", targets=list(table.gm.view["creatures"]), amount=400)
    await early.sees({"ghoul": "Bloodied"})

    await owl.popover.get_by_label("Show bars to everyone").uncheck()
    await late.sees({})
    handed = {sent["token"] for sent in await rodeo.get("shared") if sent}
    assert handed == {table.made["watch_token"], table.gm.view["room"]["watch_token"]}


async def test_another_site_that_frames_the_extension_gets_no_seat(rodeo, owl, host, wifi):
    await mirror(rodeo.page, wifi.url, host)
    await rodeo.page.context.grant_permissions(["local-network-access"])
    await rodeo.page.goto(f"{wifi.url}/index.html")
    framed = await rodeo.join("gm", "GM")
    await framed.do("openPopover")
    await expect(button(framed.popover, "Connect")).to_be_visible()
    frame = next(frame for frame in rodeo.page.frames if "/popover" in frame.url)
    assert await frame.evaluate("localStorage.length") == 1  # the browser itself would have shared it


@pytest.mark.parametrize(
    ("secure", "scheme", "cause"),
    [("owlbear", "ws", "allow local network access"), ("hitpool", "wss", f"is running at {HTTPS}.")],
)
async def test_where_one_side_is_https_the_scheme_is_the_servers_and_a_blocked_socket_is_explained(
    table, open_rodeo, host, server, secure, scheme, cause
):
    sockets = []

    async def block(socket):
        sockets.append(socket.url)
        await socket.close()

    async def before(page):
        await mirror(page, HTTPS, host if secure == "owlbear" else server.url)
        await page.route_web_socket("**/ws", block)

    where = {"url": f"{HTTPS}/index.html"} if secure == "owlbear" else {"origin": HTTPS}
    rodeo = await open_rodeo(**where, before=before, permissions=["local-network-access"])
    owl = await rodeo.join("gm", "GM")
    await owl.paste(table.links["gm"])

    await expect(owl.popover.get_by_text(cause)).to_be_visible()
    assert urlsplit(sockets[0]).scheme == scheme
    await becomes(lambda: owl.get("badge"), "!")
    assert "pairing link first" in await owl.menu("Link to Hitpool")
