import json
import random

from playwright.async_api import expect

from tests.browser.foundry.tab import d20
from tests.browser.table import button
from tests.support.servers import until


async def test_a_hit_on_one_of_three_unlinked_tokens_changes_only_that_one(foundry, table):
    await foundry.place("Ghoul", "a", "b", "c")
    ghouls = await foundry.link("a", "b", "c")
    await foundry.shift("a", by=-7)
    await table.do("damage", targets=[ghouls[1]], amount=3)
    for id, hp in {"a": 23, "b": 27, "c": 30}.items():
        await foundry.agrees(id, hp)
    assert await foundry.page.evaluate("game.actors.get('base-a').system.attributes.hp.value") == 30


async def test_an_unlinked_token_does_not_inherit_the_mark_of_its_linked_base(foundry, table):
    await foundry.place("Mara", "mara", player=True)
    await foundry.do("createToken", id="twin", name="Twin", actorId="base-mara", delta={"system": d20(9)})
    mara, _ = await foundry.link("mara", "twin")
    await table.do("damage", targets=[mara], amount=5)
    await foundry.agrees("mara", 25)
    await foundry.shift("twin", by=-1)
    await foundry.agrees("twin", 8)


async def test_an_edit_counts_once_whether_its_hook_fires_twice_or_never(foundry):
    await foundry.place("Ghoul", "a")
    await foundry.link("a")
    await foundry.shift("a", by=-4, hooks=2)
    await foundry.agrees("a", 26)
    await foundry.shift("a", by=-6, hooks=0)
    await foundry.agrees("a", 20)


async def test_our_own_write_is_not_taken_for_an_edit(foundry, table):
    await foundry.place("Ghoul", "a")
    (ghoul,) = await foundry.link("a")
    lines = len(table.gm.log)
    await table.do("damage", targets=[ghoul], amount=4)
    await foundry.agrees("a", 26)
    assert [line["kind"] for line in table.gm.log[lines:]] == ["damage"]
    assert await foundry.page.evaluate("double.updates.length") == 1


async def test_one_of_two_tabs_syncs_and_the_other_takes_over(foundry, open_foundry, table):
    await foundry.place("Ghoul", "a")
    (ghoul,) = await foundry.link("a")
    second = await open_foundry()
    await second.open_window()
    await second.says("Another tab syncs")
    await second.shift("a", by=-2)
    await table.do("damage", targets=[ghoul], amount=3)
    await second.agrees("a", 25)
    assert await second.page.evaluate("double.updates") == []

    await foundry.page.evaluate("double.socket('disconnect')")
    await second.says("Syncing with")
    await foundry.page.evaluate("double.socket('connect')")
    await foundry.says("Another tab syncs")

    await second.page.close()
    await table.do("damage", targets=[ghoul], amount=5)
    await foundry.agrees("a", 20)


async def test_hits_from_a_phone_and_from_foundry_in_the_same_instant_both_count(foundry, table):
    await foundry.place("Ghoul", "a")
    (ghoul,) = await foundry.link("a")
    await foundry.page.evaluate("double.hold()")
    await table.do("damage", targets=[ghoul], amount=4)
    await foundry.page.wait_for_function("double.updates.length")
    await foundry.shift("a", by=-7)
    await foundry.page.evaluate("double.release()")
    await foundry.agrees("a", 19)


async def test_twenty_tokens_go_in_one_batch_each_way_and_refusals_are_retried(open_foundry, table):
    tab, sent = await open_foundry(), []
    tab.page.once(
        "websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)))
    )
    await tab.pair()
    ids = [f"t{number}" for number in range(20)]
    await tab.place("Rat", *ids)
    rats = await tab.link(*ids)
    await tab.shift(*ids, by=-1)
    await tab.agrees(ids[-1], 29)
    assert [len(frame["reports"]) for frame in sent if frame["type"] == "sync_hp"] == [20]

    await tab.page.evaluate("double.hold(); double.troubles.push('refuse', 'cancel')")
    await table.do("damage", targets=rats, amount=9)
    await tab.page.wait_for_function("double.updates.length === 18")
    await tab.page.evaluate("double.release()")
    for id in ids:
        await tab.agrees(id, 20)
    assert await tab.page.evaluate("double.updates.length") == 20
    await tab.says("Syncing with")
    assert "Too many requests." in (await tab.page.evaluate("double.notices"))[0]


async def test_the_gm_picks_where_both_sides_changed_while_apart(open_foundry, table, wifi, audit):
    tab = await open_foundry()
    await tab.pair(wifi.through(table.links["gm"]))
    await tab.place("Ghoul", "a", "b", "c")
    ghouls = await tab.link("a", "b", "c")
    await tab.page.evaluate("foundry.applications.instances.get('hitpool-window').close()")
    wifi.refuse()
    await tab.page.wait_for_function("double.notices.length")
    await tab.shift("a", "b", "c", by=-10)
    await table.do("damage", targets=ghouls, amount=4)
    wifi.heal()

    await expect(tab.page.get_by_label("Dispute over Ghoul 1")).to_contain_text(
        "It was 30/30. Hitpool has 26/30 and Foundry has 20/30."
    )
    await audit(tab.page)
    choices = [("a", "Keep Hitpool's", 26), ("b", "Keep Foundry's", 20), ("c", "Count both", 16)]
    for number, (id, choice, hp) in enumerate(choices, 1):
        await button(tab.page.get_by_label(f"Dispute over Ghoul {number}"), choice).click()
        await tab.agrees(id, hp)


async def test_random_hits_on_both_sides_of_a_failing_network_each_count_once(open_foundry, table, wifi):
    rng, tab = random.Random(4), await open_foundry()
    await tab.pair(wifi.through(table.links["gm"]))
    await tab.place("Troll", "a", "b", system=d20(900, 900))
    creatures = dict(zip("ab", await tab.link("a", "b"), strict=True))
    left = dict.fromkeys("ab", 900)
    for step in range(1, 61):
        id, amount = rng.choice("ab"), rng.randint(1, 9)
        left[id] -= amount
        if rng.random() < 0.5:
            await tab.shift(id, by=-amount)
        else:
            await table.do("damage", targets=[creatures[id]], amount=amount)
        if step % 15 == 10:
            wifi.cut()
        elif step % 15 == 0:
            await tab.says("Syncing with")

    async def settled():
        view = table.gm.view
        for id, link in list(view["links"].items()):
            if "dispute" in link:
                await table.do("settle_link", link=id, revision=link["revision"], keep="both")
        return all([await tab.read(id) == view["creatures"][creatures[id]]["hp"] == left[id] for id in left])

    await until(settled)
