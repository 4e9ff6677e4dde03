"""One Chromium for the session. Any page that throws, breaks the CSP or calls elsewhere fails its test."""

import os
import shutil
from contextlib import AsyncExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright, expect

from hitpool_client import connect, create_room
from tests.browser.table import Table
from tests.support.proxy import Proxy

AXE = Path(__file__).parents[2] / "clients/node_modules/axe-core/axe.min.js"
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
# Not loopback by name, so pages there lack what a LAN address lacks: randomUUID, the clipboard, wake locks.
LAN_HOST = "table.test"
# Each context would start renderers for its unseen address bar, which doubles the cost of a test. This list
# replaces Playwright's own, so it repeats those of its entries that matter here.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,HttpsUpgrades,PaintHolding,Translate,MediaRouter,OptimizationHints,"
    "HttpsFirstBalancedModeAutoEnable,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,LensOverlay,"
    "DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync"
)
# Nothing else resolves, so neither a page nor the browser itself can reach past loopback.
RESOLVER_RULES = f"MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
PATIENCE_MS = 15_000
DEVICES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "phone": {
        "viewport": {"width": 360, "height": 740},
        "has_touch": True,
        "is_mobile": True,
        "reduced_motion": "reduce",
    },
    "tv": {"viewport": {"width": 1920, "height": 1080}},
}
REPORT_CSP = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`The CSP's ${event.violatedDirective} blocked ${event.blockedURI}`)))"""
CHOOSE_LIGHT = """if (location.host) localStorage["hitpool.theme"] ??= "light";"""
# Playwright presses faster than any hand, and the pages would take that for double taps. So by the page's
# clock each press comes `pressGapMs` after the last. `double_tap` and `hurried` in table.py shorten that gap.
PACE_PRESSES = """{
    let now = 0;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, (event) =>
        Object.defineProperty(event, "timeStamp", { value: (now += window.pressGapMs ?? 1000) }), true);
}"""
# A closed dialog removes its history entry a moment later, and that step cancels a reload begun in between.
WATCH_HISTORY = """{
    const go = history.go.bind(history), later = setTimeout.bind(window);
    let step;
    history.go = (delta) => {
        step = new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
        go(delta);
    };
    window.historySettled = () => new Promise((resolve) => later(resolve)).then(() => step);
}"""
WIDEST = "Math.max(...[...document.querySelectorAll('html, #app')].map((box) => box.scrollWidth))"
SERIOUS_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
FINISH_ANIMATIONS = """document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity).forEach((each) => each.finish())"""


def find_chromium():
    path = os.environ.get("HITPOOL_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return path or pytest.fail("Install Chromium, or set HITPOOL_CHROMIUM to its path.", pytrace=False)


async def launch_chromium(playwright):
    return await playwright.chromium.launch(
        executable_path=find_chromium(),
        args=[
            f"--host-resolver-rules={RESOLVER_RULES}",
            "--no-proxy-server",
            f"--disable-features={UNWANTED_FEATURES}",
        ],
    )


@pytest.fixture(scope="session")
async def browser():
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        chromium = await launch_chromium(playwright)
        yield chromium
        await chromium.close()


def once_history_settles(page, navigate):
    async def navigate_(**options):
        await page.evaluate("window.historySettled?.()")
        return await navigate(**options)

    return navigate_


@pytest.fixture
async def open_page(browser):
    """Opens a URL on a device of its own. `before(page)` is awaited first, to set a clock or a route."""
    contexts, faults = [], []

    async def open_(url, device="laptop", scheme="dark", before=None, **options):
        # A service worker would hide a page's requests from `page.route`, so a test has to ask for one.
        options.setdefault("service_workers", "block")
        context = await browser.new_context(**{**DEVICES[device], "color_scheme": scheme, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        await context.add_init_script(REPORT_CSP)
        await context.add_init_script(PACE_PRESSES)
        await context.add_init_script(WATCH_HISTORY)
        if scheme == "light":
            await context.add_init_script(CHOOSE_LIGHT)

        def check_origin(request):
            target = urlsplit(request.url)
            visiting = request.is_navigation_request()
            sender = request.service_worker or request.frame
            home = urlsplit(url if sender.url == "about:blank" else sender.url)
            if target.scheme.startswith("http") and not visiting and target.netloc != home.netloc:
                faults.append(f"A request went to another origin: {request.url}")

        context.on("request", check_origin)
        context.on("weberror", lambda raised: faults.append(raised.error.stack or raised.error.message))
        page = await context.new_page()
        page.reload = once_history_settles(page, page.reload)
        page.go_back = once_history_settles(page, page.go_back)
        if before:
            await before(page)
        await page.goto(url)
        return page

    yield open_
    for context in contexts:
        await context.close()
    assert not faults


@pytest.fixture(scope="session")
def audit():
    """Asserts that a page has no serious axe-core finding and doesn't scroll sideways."""
    source = AXE.read_text(encoding="utf-8")

    async def audit_(page):
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(source)
        await page.evaluate(FINISH_ANIMATIONS)
        assert await page.evaluate(SERIOUS_FINDINGS) == []
        assert await page.evaluate(WIDEST) <= page.viewport_size["width"]

    return audit_


@pytest.fixture(scope="session")
def lan():
    """Turns a loopback URL into one that the browser treats as it does a plain-http LAN address."""
    return lambda url: url.replace("127.0.0.1", LAN_HOST, 1)


@pytest.fixture
async def table_of(server):
    """`await table_of("dnd5e")` gives a new room that plays that game."""
    async with AsyncExitStack() as stack:

        async def make(game):
            made = await create_room(server.url, server.host_key, "Friday night", game)
            return Table(made, await stack.enter_async_context(connect(made["links"]["gm"])))

        yield make


@pytest.fixture
async def table(table_of):
    return await table_of("obscured")


@pytest.fixture
async def wifi(server):
    """A network that can be made to fail. Open a page at `wifi.through(link)`."""
    async with Proxy(server.url) as proxy:
        yield proxy
