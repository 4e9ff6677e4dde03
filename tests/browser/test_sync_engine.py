"""The SDK's sync engine against a real server, with a tabletop that is only a few objects."""

import random
from pathlib import Path

import pytest

from tests.support.servers import until

TABLETOP = (Path(__file__).parent / "memory-tabletop.js").read_text("utf-8")
OPEN_TAB = """async (seat) => {
    const { syncTabletop } = await import("/assets/sdk.js");
    (window.tabs ??= []).push(syncTabletop({ ...seat, server: location.origin, tabletop: board.adapter }));
}"""


class Game:
    def __init__(self, page, gm):
        self.page, self.gm = page, gm

    async def open_tab(self):
        await self.page.evaluate(OPEN_TAB, {"room": self.gm.room, "token": self.gm.token})

    async def wait(self, condition):
        await until(lambda: self.page.evaluate(f"Boolean({condition})"))

    async def link(self, count=1, hp=30, **token):
        """Each token's ref is its creature's id."""
        _, ghouls = await self.gm.fight(count=count, max_hp=hp)
        await self.wait(f"tabs[0].writing && tabs[0].connection.state.view.creatures['{ghouls[0]}']")
        await self.page.evaluate(
            """([ids, token]) => {
                for (const id of ids) board.tokens[id] = structuredClone(token);
                return tabs[0].link(ids.map((id) => ({ ref: id, creature: id })));
            }""",
            [ghouls, {"shows": {"hp": hp, "max_hp": hp}} | token],
        )
        return ghouls

    async def edit(self, ref, change, hooks=1):
        await self.page.evaluate("(edit) => board.edit(...edit)", [ref, change, hooks])

    async def agree(self, expected):
        """Wait until both sides and the link show these HP. A dispute is settled by keeping both changes."""

        async def agreed():
            view, tokens = await self.gm.view(), await self.page.evaluate("board.tokens")
            for id, link in view["links"].items():
                if "dispute" in link:
                    await self.gm.attempt("settle_link", link=id, revision=link["revision"], keep="both")
            sides = [
                {id: view["creatures"][id]["hp"] for id in expected},
                {id: tokens[id]["shows"]["hp"] for id in expected},
                {link["ref"]: link["agreed"]["hp"] for link in view["links"].values()},
            ]
            return all(side == expected for side in sides)

        await until(agreed)

    async def synced_lines(self):
        return [line for line in (await self.gm.snapshot())["log"] if line["kind"] == "sync_hp"]


@pytest.fixture
async def game(open_page, wifi, gm):
    game = Game(await open_page(f"{wifi.url}/play/none", before=lambda page: page.clock.install()), gm)
    await game.page.evaluate(TABLETOP)
    await game.open_tab()
    return game


async def test_a_hook_that_fires_twice_or_never_makes_one_change(game):
    (ghoul,) = await game.link()
    await game.edit(ghoul, -5, hooks=2)
    await game.agree({ghoul: 25})
    await game.edit(ghoul, -3, hooks=0)
    await game.page.clock.fast_forward(5_000)
    await game.agree({ghoul: 22})
    assert len(await game.synced_lines()) == 2


async def test_twenty_hit_at_once_are_one_write_that_is_retried_and_never_echoes(game):
    ghouls = await game.link(count=20)
    await game.page.evaluate("board.tricks.push(() => Promise.reject(new Error('Slow down')))")
    await game.gm.send("damage", targets=ghouls, amount=30)
    await game.agree(dict.fromkeys(ghouls, 0))
    assert await game.page.evaluate("board.batches.map((batch) => batch.length)") == [20, 20]
    assert await game.page.evaluate("Object.values(board.tokens).every((token) => token.down)")
    assert await game.synced_lines() == []
    await game.wait("!tabs[0].problem")


async def test_an_edit_that_our_write_lands_on_still_counts(game):
    (ghoul,) = await game.link()
    await game.page.evaluate("(ref) => board.tricks.push(() => board.edit(ref, -3))", ghoul)
    await game.gm.send("damage", targets=[ghoul], amount=7)
    await game.agree({ghoul: 20})


async def test_a_tab_that_takes_over_just_after_a_write_does_not_count_it_again(game):
    (ghoul,) = await game.link()
    await game.open_tab()
    await game.wait("tabs[1].connection.state.tabs.length === 2")
    assert await game.page.evaluate("tabs.map((tab) => tab.writing)") == [True, False]
    await game.page.evaluate("board.tricks.push(() => tabs[0].close())")
    await game.gm.send("damage", targets=[ghoul], amount=7)
    await game.wait("tabs[1].writing")
    await game.edit(ghoul, -1)
    await game.agree({ghoul: 22})


async def test_changes_on_both_sides_while_apart_wait_for_the_gm(game, wifi):
    both, one = await game.link(count=2)
    wifi.refuse()
    await game.wait("!tabs[0].writing")
    await game.gm.send("damage", targets=[both], amount=7)
    await game.edit(both, -5)
    await game.edit(one, -2)
    wifi.heal()
    await game.wait("tabs[0].links.some(([, link]) => link.dispute?.hp === 25)")
    assert (await game.gm.hp(both), await game.gm.hp(one)) == (23, 28)
    assert await game.page.evaluate("board.batches") == []


async def test_a_computed_maximum_is_never_written(game):
    (ghoul,) = await game.link(fixedMax=True)
    await game.gm.send("edit_creature", creature=ghoul, max_hp=20)
    await game.agree({ghoul: 20})
    assert (await game.gm.view())["creatures"][ghoul]["max_hp"] == 30
    assert await game.page.evaluate("board.batches.flat().map((write) => write.set)") == [{"hp": 20}]


@pytest.mark.parametrize("seed", range(2))
async def test_interleaved_edits_drops_and_handovers_converge_with_each_hit_counted_once(game, wifi, seed):
    rng = random.Random(seed)
    expected = dict.fromkeys(await game.link(count=3, hp=5000), 5000)
    await game.open_tab()
    for _ in range(120):
        ghoul, amount, roll = rng.choice(list(expected)), rng.randint(1, 9), rng.random()
        expected[ghoul] -= amount
        if rng.random() < 0.5:
            await game.gm.send("damage", targets=[ghoul], amount=amount)
        else:
            await game.edit(ghoul, -amount, hooks=rng.choice([1, 2]))
        if roll < 0.06:
            wifi.cut()
        elif roll < 0.1:
            await game.agree(expected)
            await game.page.evaluate("tabs.find((tab) => tab.writing)?.close()")
            await game.open_tab()
        elif roll < 0.3:
            await game.wait("tabs.some((tab) => tab.writing)")
    await game.agree(expected)


async def test_links_are_read_names_matched_and_a_blocked_connection_explained(game):
    async def sdk(function, *arguments):
        call = "async ([name, given]) => (await import('/assets/sdk.js'))[name](...given)"
        return await game.page.evaluate(call, [function, arguments])

    seat = await sdk("parseLink", " https://example.org/hp/gm/r1#token=t1 ")
    assert seat == {"server": "https://example.org/hp", "room": "r1", "token": "t1"}
    tokens = [{"ref": "a", "name": "ghoul"}, {"ref": "b", "name": "Ghoul 1"}, {"ref": "c", "name": "Rat"}]
    matched = await sdk(
        "matchByName", tokens, [{"id": "1", "name": "Ghoul 1"}, {"id": "2", "name": "Ghoul 2"}]
    )
    assert matched == [{"ref": "b", "creature": "1"}, {"ref": "a", "creature": "2"}]
    assert "local network access" in await sdk(
        "whyUnreachable", "http://192.168.1.9:8726", "https://vtt.example"
    )
    assert "plain http" in await sdk("whyUnreachable", "http://den:8726", "https://vtt.example")
    assert "blocking" not in await sdk("whyUnreachable", "https://table.example", "http://localhost:30000")
