"""Two-way sync between Hunters and the HP that Stat Bubbles keeps on their tokens."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.owlbear.rodeo import BUBBLES, REREAD_MS, becomes, bubbles
from tests.browser.table import button


async def linked_hunter(table, rodeo, owl):
    """Its token starts out different, so this returns only once the first write has been confirmed."""
    ada = await table.hunter("Ada", max_hp=30)
    await rodeo.place("ada", "Ada", metadata=bubbles(1, 1))
    await owl.link("ada")
    await agree(table, rodeo, ada, 30)
    return ada


async def agree(table, rodeo, ada, hp):
    await table.reaches(ada, hp)
    await rodeo.shows("ada", hp)
    await table.gm.wait_for(lambda view: all(link["agreed"]["hp"] == hp for link in view["links"].values()))


@pytest.fixture
async def ada(table, rodeo, owl):
    return await linked_hunter(table, rodeo, owl)


async def test_an_edit_announced_twice_counts_once_and_our_own_write_is_not_sent_back(table, rodeo, ada):
    await rodeo.set(events=2)
    await rodeo.do("hit", "ada", 4)
    await agree(table, rodeo, ada, 26)
    await table.do("set_temp_hp", creature=ada, temp_hp=5)
    await table.do("damage", targets=[ada], amount=3)
    await table.do("damage", targets=[ada], amount=4)
    await agree(table, rodeo, ada, 24)
    await rodeo.do("hit", "ada", 1)
    await agree(table, rodeo, ada, 23)

    assert [line["text"] for line in table.lines("sync_hp")] == [
        "Owlbear: Ada is at 26/30",
        "Owlbear: Ada is at 23/30",
    ]
    metadata = await rodeo.get("item('ada').metadata")
    assert metadata[BUBBLES] == {"health": 23, "max health": 30, "temporary health": 0, "armor class": 15}
    assert metadata["other.extension/key"] == "kept"


async def test_an_edit_with_no_event_is_found_by_the_next_reconciliation(table, open_rodeo):
    rodeo = await open_rodeo(before=lambda page: page.clock.install())
    ada = await linked_hunter(table, rodeo, await rodeo.join("gm", "GM", table.links["gm"]))
    await rodeo.set(events=0)
    await rodeo.do("hit", "ada", 4)
    await rodeo.page.clock.fast_forward(REREAD_MS)
    await agree(table, rodeo, ada, 26)


async def test_hits_from_a_phone_and_on_the_token_at_once_both_count(table, rodeo, ada):
    await asyncio.gather(table.do("damage", targets=[ada], amount=3), rodeo.do("hit", "ada", 5))
    await agree(table, rodeo, ada, 22)

    await rodeo.set(racing=[["ada", 2]])
    await table.do("damage", targets=[ada], amount=1)
    await agree(table, rodeo, ada, 19)

    await rodeo.set(events=0)  # the edit is now certain to be unknown when the write begins
    await rodeo.do("hit", "ada", 5)
    await table.do("damage", targets=[ada], amount=3)
    await agree(table, rodeo, ada, 11)


async def test_of_two_gm_tabs_one_writes_and_the_other_takes_over_when_it_closes(table, rodeo, ada):
    second = await rodeo.join("second", "GM", id="gm")
    await second.sees({"ada": "30/30"})
    await rodeo.do("hit", "ada", 4)
    await agree(table, rodeo, ada, 26)
    await table.do("damage", targets=[ada], amount=1)
    await agree(table, rodeo, ada, 25)
    assert len(await rodeo.get("writes")) == 2

    await rodeo.do("leave", "gm")
    await table.do("damage", targets=[ada], amount=5)
    await agree(table, rodeo, ada, 20)


async def test_twenty_tokens_hit_at_once_take_one_write_which_outlasts_the_rate_limit(table, rodeo, owl):
    ids = [f"h{n}" for n in range(20)]
    party = [await table.hunter(id, max_hp=30) for id in ids]
    for id in ids:
        await rodeo.place(id, id, metadata=bubbles(30, 30))
    await owl.link(*ids)
    await owl.sees(dict.fromkeys(ids, "30/30"))
    await rodeo.set(refusals={"SCENE_ITEMS_UPDATE_ITEMS": 1, "SCENE_LOCAL_UPDATE_ITEMS": 1})

    await table.do("damage", targets=party, amount=7)

    await becomes(lambda: rodeo.get("writes"), [ids])
    await rodeo.shows("h19", 23)
    await owl.sees(dict.fromkeys(ids, "23/30"))
    assert set((await rodeo.get("refusals")).values()) == {0}


async def test_where_both_sides_changed_while_apart_the_gm_picks_in_the_popover(table, open_rodeo, wifi):
    rodeo = await open_rodeo(wifi.url)
    owl = await rodeo.join("gm", "GM", table.links["gm"])
    ada = await linked_hunter(table, rodeo, owl)
    wifi.refuse()
    await expect(owl.popover.get_by_text("Reconnecting…")).to_be_visible()
    await expect(owl.popover.get_by_label("Amount")).to_be_disabled()
    await rodeo.do("hit", "ada", 5)
    await table.do("damage", targets=[ada], amount=3)
    wifi.heal()

    await expect(button(owl.popover, "Hitpool’s 27 HP")).to_be_visible()
    await expect(button(owl.popover, "The token’s 25 HP")).to_be_visible()
    await becomes(lambda: owl.get("badge"), "!")
    await button(owl.popover, "Both changes").click()
    await agree(table, rodeo, ada, 22)
    await becomes(lambda: owl.get("badge"), None)

    wifi.drop_replies()  # and a hit whose answer is lost, with the popover gone, counts once
    await owl.strike("Damage", 2)
    await table.reaches(ada, 20)
    await owl.do("closePopover")
    wifi.heal()
    wifi.cut()
    await owl.sees({"ada": "20/30"})
    await agree(table, rodeo, ada, 20)
