"""Finds the controls of a page by using it, and double-taps each one.

The first tap is left to finish, with the server's answer drawn, which shows what one tap does. The second
lands on the same spot, 200 ms later by the page's clock, on whatever is there by then.
"""

import asyncio
import json
from pathlib import Path

from tests.browser.table import DOUBLE_TAP_MS

SCRIPT = Path(__file__).with_suffix(".js")


def is_way_out(key):
    return key.endswith(("> Close", "> Cancel"))


class Crawler:
    """`tried` holds the controls' keys, `repeated` those that counted twice, and `faults` what went wrong."""

    def __init__(self, page, devtools, names, touch):
        self.page = page
        self.devtools = devtools
        self.names = names
        self.touch = touch
        self.tried, self.repeated, self.missed = set(), set(), set()
        self.faults = []
        # For each control that has been seen, the controls whose presses led to it.
        self.routes = {}

    async def crawl(self, prepare):
        """`prepare(page)` opens the page on a new room. It is called again when controls are used up."""
        self.prepare = prepare
        await self.start_again()
        while self.untried():
            await self.try_all_in_reach()
            if untried := self.untried():
                await self.start_again()
                await self.try_from_the_start(untried[0])

    def untried(self):
        """The nearest first. Cancel goes before the button that agrees, which may use the dialog up."""
        keys = [key for key in self.routes if key not in self.tried | self.missed]
        in_sight = set(self.seen["keys"])
        return sorted(
            keys, key=lambda key: (key not in in_sight, -len(self.routes[key]), not is_way_out(key))
        )

    async def try_all_in_reach(self):
        out_of_reach = set()
        while keys := [key for key in self.untried() if key not in out_of_reach]:
            spot = await self.follow_route(keys[0])
            if not spot and self.seen["in_dialog"]:
                await self.close_dialogs()
                spot = await self.follow_route(keys[0])
            if spot:
                await self.double_tap(keys[0], spot)
            else:
                out_of_reach.add(keys[0])

    async def try_from_the_start(self, key):
        if spot := await self.follow_route(key, whole=True):
            await self.double_tap(key, spot)
        else:
            self.missed.add(key)

    async def close_dialogs(self):
        while self.seen["in_dialog"]:
            await self.page.keyboard.press("Escape")
            await self.look([])

    async def press(self, x, y):
        """Playwright's own clicks wait for a frame at each step, which would double the crawl's time."""
        if self.touch:
            method = "Input.dispatchTouchEvent"
            steps = [
                {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]},
                {"type": "touchEnd", "touchPoints": []},
            ]
        else:
            method = "Input.dispatchMouseEvent"
            button = {"x": x, "y": y, "button": "left", "clickCount": 1}
            steps = [{"type": "mousePressed", **button}, {"type": "mouseReleased", **button}]
        await asyncio.gather(*(self.devtools.send(method, step) for step in steps))

    async def ask(self, name, argument):
        """Calls the page's side. Playwright's `evaluate` is many times slower at carrying long lists."""
        call = {"expression": f"crawler.{name}({json.dumps(argument)})", "awaitPromise": True}
        answer = await self.devtools.send("Runtime.evaluate", {**call, "returnByValue": True})
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    async def look(self, route, gap_ms=None):
        self.seen = await self.ask("look", gap_ms)
        for key in self.seen["keys"]:
            self.routes.setdefault(key, route)
        return self.seen

    async def start_again(self):
        await self.prepare(self.page)
        await self.ask("learnNames", self.names)
        await self.look([])

    async def aim(self, key):
        return key in self.seen["keys"] and await self.ask("aim", key)

    async def follow_route(self, key, whole=False):
        """Presses what led to a control, going on from the last step in sight, and gives where to tap it."""
        route = self.routes[key]
        in_sight = [index for index, step in enumerate(route) if step in self.seen["keys"]]
        for step in route if whole else route[max(in_sight, default=len(route)) :]:
            if key in self.seen["keys"]:
                break
            if spot := await self.aim(step):
                await self.press(spot["x"], spot["y"])
                await self.look([*self.routes[step], step])
        return await self.aim(key)

    async def double_tap(self, key, spot):
        self.tried.add(key)
        route = [*self.routes[key], key]
        await self.press(spot["x"], spot["y"])
        first = await self.look(route, DOUBLE_TAP_MS)
        await self.press(spot["x"], spot["y"])
        second = await self.look(route)

        if not first["clicks"]:
            self.faults.append(f"{key}: the first tap did not reach it")
        elif spot["repeatable"] and first["still_repeatable"]:
            self.repeated.add(key)
            if second["clicks"] != 1 or len(second["sent"]) != len(first["sent"]):
                self.faults.append(f"{key}: one tap sent {first['sent']}, but its repeat {second['sent']}")
        elif second["sent"]:
            self.faults.append(f"{key}: one tap sent {first['sent']}, and the second added {second['sent']}")
        elif second["screen"] != first["screen"]:
            changed = sorted(set(second["screen"]) ^ set(first["screen"]))
            self.faults.append(f"{key}: the second tap changed {changed}")
