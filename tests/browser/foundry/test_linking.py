import pytest
from playwright.async_api import expect

from hitpool_client import connect
from tests.browser.foundry.tab import d20
from tests.browser.table import LONG_NAME, MARKUP

pytestmark = pytest.mark.extended


def summary(view):
    return {
        each["name"]: (each["kind"], each.get("hp"), each.get("hidden"))
        for each in view["creatures"].values()
    }


async def test_the_current_combat_arrives_as_a_running_fight(foundry, table, audit):
    await foundry.place("Ghoul", "lurker", hidden=True)
    await foundry.place("Ghoul", "a", "b", system=d20(12))
    await foundry.place(MARKUP, "c")
    await foundry.place(LONG_NAME * 2, "d")
    await foundry.place("Mara", "mara", player=True, system=d20(20, None, temp=5) | {"fromClasses": 24})
    for id in ("lurker", "a", "b", "c", "d", "mara"):
        await foundry.do("createCombatant", id=id, hidden=id == "d")
    await foundry.press("Current combat")
    await audit(foundry.page)
    await foundry.press("Link 6 tokens")

    await table.gm.wait_for(lambda view: len(view.get("links", ())) == 6)
    assert summary(table.gm.view) == {
        "Ghoul 1": ("horror", 12, False),
        "Ghoul 2": ("horror", 12, False),
        "Ghoul 3": ("horror", 30, True),
        MARKUP: ("horror", 30, False),
        (LONG_NAME * 2)[:75]: ("horror", 30, True),
        "Mara": ("hunter", 20, None),
    }
    mara = await foundry.creature_of("mara")
    await table.gm.wait_for(lambda view: view["creatures"][mara]["temp_hp"] == 5)
    async with connect(table.links["watch"]) as display:
        assert set(summary(display.view)) == {"Ghoul 1", "Ghoul 2", MARKUP, "Mara"}


async def test_tokens_are_matched_by_name_and_the_gm_may_choose_otherwise(foundry, table):
    first, second, wraith = await table.fight(
        {"name": "Ghoul", "count": 2, "max_hp": 18}, {"name": "Wraith", "max_hp": 40}
    )
    await foundry.place("ghoul", "a", "b")
    await foundry.place("Shade", "c", hidden=True)
    await foundry.select("a", "b", "c")
    choice = foundry.page.get_by_label("Creature for Shade")
    await choice.select_option(first)
    await foundry.press("Link 3 tokens")
    await expect(foundry.alert).to_contain_text("same creature as another token")

    await choice.select_option(wraith)
    assert await foundry.link("a", "b", "c") == [first, second, wraith]
    assert table.gm.view["creatures"][wraith]["hidden"]
    await foundry.agrees("c", 40)

    await foundry.press("Select Ghoul 2")
    assert await foundry.page.evaluate("canvas.tokens.controlled.map((each) => each.document.id)") == ["b"]
    await foundry.press("Unlink Wraith")
    await table.gm.wait_for(lambda view: len(view["links"]) == 2)


async def test_a_refusal_is_shown_and_doubles_nobody(foundry, table):
    await table.fight({"name": "Minion", "worth": 1}, pool={"hp": 10, "boss": 0, "spell": 0})
    await foundry.place("Mara", "mara", player=True)
    await foundry.place("Ogre", "ogre")
    await foundry.select("mara", "ogre")
    await foundry.press("Link 2 tokens")
    await expect(foundry.alert).to_contain_text("uses Collective HP")

    await table.do("end_encounter", encounter=table.gm.view["room"]["encounter"])
    await foundry.link("mara", "ogre")
    assert sorted(each["name"] for each in table.gm.view["creatures"].values()) == ["Mara", "Minion", "Ogre"]


async def test_a_revealed_token_joins_the_table_without_its_numbers(foundry, table):
    await foundry.place("Lurker", "a", hidden=True)
    await foundry.do("createCombatant", id="a")
    (lurker,) = await foundry.link("a")
    async with connect(table.links["watch"]) as display:
        assert not display.view["creatures"]
        await foundry.do("updateToken", id="a", changes={"hidden": False})
        await display.wait_for(lambda view: lurker in view["creatures"])
        assert "hp" not in display.view["creatures"][lurker]
        await foundry.do("updateCombatant", id="a", changes={"hidden": True})
        await display.wait_for(lambda view: not view["creatures"])


async def test_a_deleted_token_is_unlinked_and_a_copy_is_another_creature(foundry, table):
    await foundry.place("Ghoul", "a")
    (ghoul,) = await foundry.link("a")
    await table.do("damage", targets=[ghoul], amount=5)
    await foundry.agrees("a", 25)
    await foundry.do("copyToken", id="a", to="copy")
    await foundry.shift("copy", by=-10)
    (copy,) = await foundry.link("copy")
    await foundry.shift("copy", by=-1)
    await foundry.agrees("copy", 14)

    await foundry.do("deleteToken", id="a")
    await table.gm.wait_for(lambda view: len(view["links"]) == 1)
    assert list(foundry.links().values()) == [copy]
    assert summary(table.gm.view) == {"Ghoul": ("horror", 25, False), "Ghoul 2": ("horror", 14, False)}


async def test_a_reveal_and_a_deletion_while_apart_are_passed_on(open_foundry, table, wifi):
    tab = await open_foundry()
    await tab.pair(wifi.through(table.links["gm"]))
    await tab.place("Lurker", "a", "b", hidden=True)
    lurker, _ = await tab.link("a", "b")
    wifi.refuse()
    await tab.says("Can't reach Hitpool")
    await tab.do("updateToken", id="a", changes={"hidden": False})
    await tab.do("deleteToken", id="b")
    wifi.heal()
    await table.gm.wait_for(lambda view: len(view["links"]) == 1 and not view["creatures"][lurker]["hidden"])


async def test_a_characters_tokens_are_one_hunter_whose_link_lasts_as_long_as_the_actor(foundry, table):
    await foundry.place("Spy", "spy", player=True, hidden=True)
    await foundry.place("Mara", "here", "there", player=True)
    await foundry.select("spy", "here", "there")
    await foundry.press("Link 1 token")
    mara = await foundry.creature_of("there")
    assert list(table.gm.view["creatures"]) == [mara]

    await foundry.do("deleteToken", id="here")
    await foundry.shift("there", by=-2)
    await foundry.agrees("there", 28)
    await foundry.do("deleteActor", id="base-here")
    await table.gm.wait_for(lambda view: not view.get("links"))
