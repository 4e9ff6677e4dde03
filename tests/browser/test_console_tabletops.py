"""The console's side of tabletop sync. The tests send what a tabletop's tab would."""

import json
from contextlib import asynccontextmanager

from playwright.async_api import expect
from websockets.asyncio.client import connect as open_socket

from hitpool_client import connect
from tests.browser.console import prompts, region, shows, submit
from tests.browser.table import MARKUP, button

GAME = "foundry:crypt"
TAB = {"tabletop": GAME, "tab": "tab-1"}


@asynccontextmanager
async def syncing_tab(server, table):
    address = f"ws{server.url.removeprefix('http')}/api/v1/rooms/{table.made['room']}/ws"
    async with open_socket(address, proxy=None, max_queue=None) as socket:
        await socket.send(json.dumps({"type": "hello", "token": table.made["token"], "tab": TAB["tab"]}))
        await socket.send(json.dumps({"type": "take_tabletop", "id": "take", **TAB}))
        await table.gm.wait_for(lambda view: view.get("writers"))
        yield


async def link(table, creatures):
    tokens = [{"ref": f"Token.{id}", "creature": id, "shows": {"hp": 20}} for id in creatures]
    await table.do("link_tokens", tabletop=GAME, tokens=tokens)


async def drift_apart(table, creatures):
    """From 20, Hitpool goes to 15 and each token to 12."""
    await table.do("damage", targets=creatures, amount=5)
    reports = [
        {"link": id, "revision": link["revision"], "shows": {"hp": 12}, "apart": True}
        for id, link in table.gm.view["links"].items()
    ]
    await table.do("sync_hp", reports=reports, **TAB)


async def test_the_gm_installs_pairs_unlinks_and_revokes(server, table, open_page, audit):
    page = await open_page(table.links["gm"])
    await button(page, "Tabletops").click()
    manifest = page.get_by_role("textbox", name="Manifest address")
    await button(page, "Set up Owlbear Rodeo").click()
    await expect(manifest).to_have_value(f"{server.url}/owlbear/manifest.json")
    await expect(page.get_by_role("dialog")).to_contain_text("needs https")
    await submit(page, "Close")

    await button(page, "Set up Foundry").click()
    await expect(manifest).to_have_value(f"{server.url}/foundry/module.json")
    zip_link = page.get_by_role("link", name="Download the zip")
    await expect(zip_link).to_have_attribute("href", f"{server.url}/foundry/module.zip")
    await button(page, "Make a pairing link").click()
    pairing = await page.get_by_role("textbox", name="Pairing link").input_value()
    await audit(page)
    await submit(page, "Close")

    game = region(page, GAME)
    async with syncing_tab(server, table):
        await link(table, await table.fight({"name": "Ghoul", "count": 2, "max_hp": 20}))
        await expect(game.locator(".chip")).to_have_text("Syncing")
    await expect(game.locator(".chip")).to_have_text("Not syncing")
    await button(game, "Unlink Ghoul 1").click()
    await expect(game.get_by_role("listitem")).to_have_text(["Ghoul 2"])

    async with connect(pairing) as foundry:
        assert foundry.you["role"] == "gm"
        await button(page, "Revoke Foundry").click()
        await submit(page, "Revoke it")
        await expect(page.get_by_role("list", name="Pairing links")).to_have_count(0)
    assert "Foundry" not in json.dumps(table.gm.view["members"])


async def test_a_dispute_shows_both_values_on_every_screen_until_it_is_settled(
    server, table, open_page, audit
):
    creatures = await table.fight({"name": "Ghoul", "count": 3, "max_hp": 20}, {"name": MARKUP, "max_hp": 20})
    async with syncing_tab(server, table):
        await link(table, creatures)
        await drift_apart(table, creatures)
    page = await open_page(table.links["gm"])
    await expect(prompts(page)).to_contain_text(f"{MARKUP} had 20 HP. Hitpool has 15 HP, Foundry has 12 HP.")
    await button(page, "Tabletops").click()
    await audit(page)

    await button(page, "Keep Foundry’s: Ghoul 1").click()
    await shows(page, "Ghoul 1", "12/20")
    await button(page, "Keep Hitpool’s: Ghoul 2").click()
    await button(page, "Encounters").click()
    await button(page, "Count both: all").click()
    await expect(page.get_by_role("list", name="HP to settle")).to_have_count(0)
    await table.gm.wait_for(lambda view: not any("dispute" in each for each in view["links"].values()))
    assert [table.gm.view["creatures"][id]["hp"] for id in creatures] == [12, 15, 7, 7]
