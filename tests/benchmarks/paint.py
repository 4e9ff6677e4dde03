"""From a hit to its paint, in a Chromium whose CPU is slowed four times.

The page marks where each hit begins and the frame that first shows it, and Chromium's trace has the tasks
between the two. Their processor time leaves out the wait for the next frame, which is the same in a fight of
any size and so would hide a difference. The time by the clock includes that wait.
"""

import json
import statistics
from contextlib import asynccontextmanager
from dataclasses import dataclass

from playwright.async_api import Page, async_playwright

from hitpool_client import connect, create_room
from tests.benchmarks.contenders import fresh
from tests.browser.conftest import DEVICES, launch_chromium
from tests.browser.table import Table

SLOWDOWN = 4
WARM_UP, HITS = 1, 24
# Each of these takes as long as five other hits.
TYPED_HITS = 5
PARTY = 4
MAX_HP = 400
CONSOLE, TYPED = "Console", "Click to Enter"
OWN_CHARACTER, ENEMY = "Phone's own HP", "Phone's enemy"
SCENES = (CONSOLE, TYPED, OWN_CHARACTER, ENEMY)
MARKS = {"began": "The hit began", "shown": "The hit is shown"}
# The category that has the main thread's tasks, and the one that has the page's marks.
TRACED = ["disabled-by-default-devtools.timeline", "devtools.timeline"]

# `watchFor` is called before a hit, and `painted` then settles once a frame has shown `text` in that element.
WATCH_HITS = """{
    let onUpdate;
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => data.includes('"update"') && onUpdate?.());
        }
    };
    window.watchFor = ({ element, text, fromPress, marks }) => {
        const begin = () => console.timeStamp(marks.began);
        if (fromPress) addEventListener("pointerdown", begin, { once: true, capture: true });
        window.painted = new Promise((resolve, reject) => {
            const check = () => {
                const shown = element.textContent;
                if (shown !== text) return reject(new Error(`The next frame showed ${shown}, not ${text}.`));
                console.timeStamp(marks.shown);
                setTimeout(resolve);
            };
            onUpdate = () => {
                onUpdate = undefined;
                if (!fromPress) begin();
                requestAnimationFrame(check);
            };
        });
    };
    window.nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
# The bar's slide would otherwise go on into the next hit, and be counted as part of that.
SETTLE = """painted.then(() => {
    document.getAnimations().forEach((animation) => animation.finish());
    return nextFrame();
})"""


def processor(scene):
    return f"{scene} CPU, ms"


def clock(scene):
    return f"{scene} by the clock, ms"


FIGURES = [figure(scene) for scene in SCENES for figure in (processor, clock)]


@dataclass
class Target:
    """A creature, and the selector of its HP on a page."""

    page: Page
    creature: str
    selector: str


async def start_fight(table, creatures):
    """Gives a player's seat, and the enemy that is hit. Every creature has a turn of its own."""
    await table.do("set_settings", enemy_hp="exact")
    seat = await table.seat("Amy", "Ash", max_hp=MAX_HP)
    for number in range(1, PARTY):
        await table.hunter(f"Friend {number}", max_hp=MAX_HP)
    ghouls = {"name": "Ghoul", "count": creatures - PARTY, "max_hp": MAX_HP, "stats": {"ac": 12}}
    enemies = await table.fight(ghouls)
    await table.do("roll_pace")
    # The console scrolls to whoever acts, and the enemy must stay in sight.
    await table.do("set_pace", creature=enemies[1], pace=30)
    await table.next_turn()
    return seat, enemies[0]


@asynccontextmanager
async def slowed_page(browser, link, device):
    async with await browser.new_context(**DEVICES[device], service_workers="block") as context:
        await context.add_init_script(WATCH_HITS)
        page = await context.new_page()
        await page.goto(link)
        await page.get_by_text("Round 1", exact=True).wait_for()
        devtools = await context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield page


async def click_type_enter(page, x, y):
    await page.mouse.click(x, y)
    for key in ("1", "Enter"):
        await page.evaluate("nextFrame()")
        await page.keyboard.press(key)


async def measure(browser, table, scene, target):
    page, number = target.page, target.page.locator(target.selector).first
    await number.scroll_into_view_if_needed()
    element, box = await number.element_handle(), await number.bounding_box()
    await browser.start_tracing(page=page, categories=TRACED)
    count = TYPED_HITS if scene == TYPED else HITS
    for _ in range(WARM_UP + count):
        left = table.gm.view["creatures"][target.creature]["hp"] - 1
        watched = {"element": element, "text": str(left), "fromPress": scene == TYPED, "marks": MARKS}
        await page.evaluate("watchFor", watched)
        if scene == TYPED:
            # The page takes a second press in one place for a double click, so each is beside the last.
            await click_type_enter(page, box["x"] + 40 * (left % 2), box["y"])
        else:
            await table.do("damage", targets=[target.creature], amount=1)
        await page.evaluate(SETTLE)
        await table.reaches(target.creature, left)
    hits = hits_in(json.loads(await browser.stop_tracing())["traceEvents"])[WARM_UP:]
    assert len(hits) == count
    return {
        processor(scene): statistics.median(sum(task.get("tdur", 0) for task in hit) for hit in hits) / 1000,
        clock(scene): statistics.median(end_of(hit[-1]) - hit[0]["ts"] for hit in hits) / 1000,
    }


def end_of(task):
    return task["ts"] + task.get("dur", 0)


def hits_in(events):
    """For each hit, the main thread's tasks from the one that began it to the one that painted it."""
    events = sorted(events, key=lambda event: event["ts"])
    marks = [event for event in events if event["name"] == "TimeStamp"]
    began, shown = (
        [mark["ts"] for mark in marks if mark["args"]["data"]["message"] == text] for text in MARKS.values()
    )
    main_thread = marks[0]["pid"], marks[0]["tid"]
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) == main_thread]
    return [
        [task for task in tasks if end_of(task) >= first and task["ts"] <= last]
        for first, last in zip(began, shown, strict=True)
    ]


async def on_the_console(browser, table, enemy):
    async with slowed_page(browser, table.links["gm"], "laptop") as page:
        tile = Target(page, enemy, f'[data-creature="{enemy}"] .hp-text b')
        return await measure(browser, table, CONSOLE, tile) | await measure(browser, table, TYPED, tile)


async def on_a_phone(browser, table, seat, enemy):
    async with slowed_page(browser, seat.link, "phone") as page:
        found = await measure(browser, table, OWN_CHARACTER, Target(page, seat.hunter, ".hero-number"))
        await page.locator(".turns summary").tap()
        await page.get_by_label("Turn order").wait_for()
        row = Target(page, enemy, '[aria-label="Enemies"] .hp-text b')
        return found | await measure(browser, table, ENEMY, row)


def with_creatures(count):
    async def trial(name):
        async with fresh(name) as (server, _), async_playwright() as playwright:
            made = await create_room(server.url, server.host_key, "Benchmark", "dnd5e")
            async with connect(made["links"]["gm"]) as gm, await launch_chromium(playwright) as browser:
                table = Table(made, gm)
                seat, enemy = await start_fight(table, count)
                found = await on_the_console(browser, table, enemy)
                return found | await on_a_phone(browser, table, seat, enemy)

    return trial
