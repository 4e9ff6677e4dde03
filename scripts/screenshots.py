"""Makes the README's screenshots in docs/images, from a throwaway server: `python scripts/screenshots.py`.

Every roll is typed in, so the pictures change only when the pages do (and with the clock in the log).
"""

import asyncio
import os
import secrets
import shutil
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Page, async_playwright

from hitpool_client import Connection, HitpoolError, connect, create_room, join

IMAGES = Path(__file__).parents[1] / "docs/images"
LAPTOP = (1366, 720)
PHONE = (390, 720)
START_ATTEMPTS = 100
START_PAUSE_SECONDS = 0.1
PARTY = {"Amy": ("Vesper Hale", 2), "Ben": ("Brother Osric", 3), "Cho": ("Wren", 1), "Dee": ("Ida Marsh", 0)}


@asynccontextmanager
async def new_room() -> AsyncIterator[dict[str, Any]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    key = secrets.token_urlsafe()
    settings = {name: value for name, value in os.environ.items() if not name.startswith("HITPOOL_")}
    with tempfile.TemporaryDirectory() as folder:
        server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "hitpool_server", "serve"),
            *("--host", "127.0.0.1", "--port", str(port), "--data-dir", folder),
            env=settings | {"HITPOOL_HOST_KEY": key},
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            yield await room_once_up(f"http://127.0.0.1:{port}", key)
        finally:
            server.terminate()
            await server.wait()


async def room_once_up(url: str, key: str) -> dict[str, Any]:
    for _ in range(START_ATTEMPTS):
        try:
            return await create_room(url, key, "Thursday night")
        except HitpoolError:
            await asyncio.sleep(START_PAUSE_SECONDS)
    sys.exit("The server did not start. Try `hitpool serve` to see why.")


async def seat_party(invite: str) -> dict[str, str]:
    """Each player's own link."""
    links = {}
    for player, (name, durability) in PARTY.items():
        links[player] = await join(invite, player)
        async with connect(links[player]) as seat:
            await seat.send("add_hunter", name=name, level=3, durability=durability)
    return links


async def prepare(gm: Connection) -> str:
    crypt: str = (await gm.send("create_encounter", name="The flooded crypt"))["result"]["encounter"]
    await gm.send("add_horrors", encounter=crypt, name="Drowned Abbot", level=3, role="elite")
    await gm.send("add_horrors", encounter=crypt, name="Ghoul", count=3, level=1, role="group")
    await gm.send("roll_budget", encounter=crypt, rolls=[2, 4])
    await gm.send("allocate", encounter=crypt)
    return crypt


async def fight(gm: Connection, amy: Connection, crypt: str) -> None:
    await gm.send("add_horrors", encounter=crypt, name="Thing in the font", max_hp=18, hidden=True)
    await gm.send("start_encounter", encounter=crypt)
    ids = {creature["name"]: id for id, creature in gm.view["creatures"].items()}
    order = ["Vesper Hale", "Drowned Abbot", "Wren", "Ghoul 1", "Brother Osric", "Ghoul 2", "Ida Marsh"]
    for place, name in enumerate([*order, "Ghoul 3", "Thing in the font"]):
        await gm.send("set_pace", creature=ids[name], pace=19 - 2 * place)
    await gm.send("next_turn", round=0)
    await gm.send("damage", targets=[ids["Vesper Hale"]], amount=9)
    await amy.send("damage", targets=[ids["Ghoul 2"], ids["Ghoul 3"]], amount=7)
    await amy.send("damage", targets=[ids["Ghoul 3"]], amount=4)
    await amy.send("damage", targets=[ids["Drowned Abbot"]], amount=8)
    await gm.send("add_status", targets=[ids["Drowned Abbot"]], name="Burning", rounds=2)
    await gm.send("set_temp_hp", creature=ids["Brother Osric"], temp_hp=5)
    await gm.send("damage", targets=[ids["Ida Marsh"]], amount=13)
    await gm.send("next_turn", round=1, creature=ids["Vesper Hale"])


async def visit(browser: Browser, link: str, size: tuple[int, int]) -> Page:
    page = await browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    await page.goto(link)
    return page


async def capture(page: Page, name: str, once_shown: str) -> None:
    await page.get_by_text(once_shown).first.wait_for()
    await page.screenshot(path=IMAGES / f"{name}.png")
    print(f"Wrote docs/images/{name}.png")


async def main() -> None:
    chromium = (
        os.environ.get("HITPOOL_CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
    )
    async with new_room() as room, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        links = await seat_party(room["links"]["join"])
        async with connect(room["links"]["gm"]) as gm, connect(links["Amy"]) as amy:
            crypt = await prepare(gm)
            console = await visit(browser, room["links"]["gm"], LAPTOP)
            await console.get_by_role("region", name="Next fight").get_by_role("button", name="Edit").click()
            await capture(console, "builder", "Allocated")

            await fight(gm, amy, crypt)
            console = await visit(browser, room["links"]["gm"], LAPTOP)
            await console.get_by_role("button", name="Wren").first.click()
            await console.get_by_label("Amount").fill("2d6+3")
            await capture(console, "console", "is Burning")
            await capture(await visit(browser, links["Amy"], PHONE), "phone", "Critical")


if __name__ == "__main__":
    asyncio.run(main())
