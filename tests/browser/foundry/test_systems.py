import pytest
from playwright.async_api import expect

from tests.browser.foundry.tab import HP, MAX, TEMP, d20

pytestmark = pytest.mark.extended

ELITE = {"attributes": d20(20, 10)["attributes"] | {"adjustment": "elite"}}
BAR = {"bar1": {"attribute": "attributeBar.life"}}
# The system, its settings, an enemy with 20 of 20 HP, and the paths to its HP and its maximum.
ENEMIES = {
    "dnd5e": ({}, d20(20, 15, tempmax=5), HP, "system.attributes.hp.effectiveMax"),
    "pf2e": ({}, ELITE, HP, MAX),
    "worldbuilding": ({}, {"health": {"value": 20, "max": 20}}, "system.health.value", "system.health.max"),
    "custom-system-builder": (
        {"maxPath": "props.most"},
        {"props": {"life": "20", "most": "20"}},
        "system.props.life",
        "system.props.most",
    ),
    "homebrew": (
        {"hpPath": "actor.system.grit.now", "maxPath": " grit.most "},
        {"grit": {"now": 20, "most": 20}},
        "system.grit.now",
        "system.grit.most",
    ),
}


async def has(table, creature, **numbers):
    await table.gm.wait_for(lambda view: view["creatures"][creature].items() >= numbers.items())


@pytest.mark.parametrize("system", ENEMIES)
async def test_a_horrors_allocation_is_written_and_hits_flow_both_ways(open_foundry, table, system):
    settings, data, hp, maximum = ENEMIES[system]
    tab = await open_foundry(system)
    await tab.configure(**settings)
    await tab.pair()
    encounter = (await table.do("create_encounter", name="The nave"))["encounter"]
    added = await table.do("add_horrors", encounter=encounter, name="Ghoul", level=3, role="solo")
    await tab.place("Ghoul", "a", system=data, **BAR)
    (ghoul,) = await tab.link("a")
    assert [ghoul] == added["creatures"]

    await table.do("roll_budget", encounter=encounter, total=50)
    await table.do("allocate", encounter=encounter, shares={ghoul: 50})
    await table.do("start_encounter", encounter=encounter)
    await tab.shows("a", 50, maximum)
    await tab.shows("a", 50, hp)
    await tab.shift("a", by=-8, path=hp)
    await table.do("damage", targets=[ghoul], amount=5)
    await tab.shows("a", 37, hp)
    await has(table, ghoul, hp=37, max_hp=50)


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_a_computed_maximum_is_never_written_and_temporary_hp_counts_once(open_foundry, table, system):
    tab = await open_foundry(system)
    await tab.pair()
    mara = await table.hunter("Mara", max_hp=10)
    await tab.place("Mara", "a", player=True, system=d20(22, None) | {"fromClasses": 24})
    assert await tab.link("a") == [mara]
    await has(table, mara, hp=22, max_hp=24)

    await table.do("set_temp_hp", creature=mara, temp_hp=5)
    await tab.shows("a", 5, TEMP)
    await tab.shift("a", by=-2)
    await has(table, mara, hp=20, temp_hp=5)
    await table.do("damage", targets=[mara], amount=8)
    await tab.agrees("a", 17)
    assert await tab.read("a", TEMP) == 0

    await table.do("edit_creature", creature=mara, max_hp=99)
    await tab.shift("a", by=6, path="system.fromClasses")
    await has(table, mara, max_hp=30)
    assert await tab.read("a", f"_source.{MAX}") is None


async def test_a_custom_system_builder_bar_keeps_its_formula(open_foundry, table):
    tab = await open_foundry("custom-system-builder")
    await tab.pair()
    (ghoul,) = await table.fight({"name": "Ghoul", "max_hp": 50})
    await tab.place("Ghoul", "a", system={"props": {"life": "12", "most": "20"}}, **BAR)
    await tab.link("a")
    await has(table, ghoul, hp=12, max_hp=20)
    await table.do("damage", targets=[ghoul], amount=5)
    await tab.shows("a", "7", "system.attributeBar.life.value")

    await tab.place("Ogre", "b", system={"props": {}}, bar1={"attribute": "sum"})
    await tab.select("b")
    await expect(tab.page.get_by_text("Make the token's first bar an editable HP field")).to_be_visible()


async def test_an_unknown_system_asks_for_its_paths_and_may_count_up(open_foundry, table):
    tab, wounds = await open_foundry("swade"), "system.wounds.value"
    await tab.pair()
    await tab.place("Ogre", "a", system={"wounds": {"value": 1, "max": 6}, "ward": 0})
    await tab.select("a")
    await expect(tab.page.get_by_text("Enter this game system's paths")).to_be_visible()

    await tab.configure(hpPath=wounds, maxPath="wounds.max", tempPath="ward", countsUp=True)
    (ogre,) = await tab.link("a")
    await tab.shift("a", by=2, path=wounds)
    await has(table, ogre, hp=3, max_hp=6)
    await table.do("heal", targets=[ogre], amount=1)
    await tab.shows("a", 2, wounds)
    await table.do("set_temp_hp", creature=ogre, temp_hp=4)
    await tab.shows("a", 4, "system.ward")


async def test_a_creature_is_marked_defeated_while_it_is_down(foundry, table):
    await foundry.place("Ghoul", "a", "b")
    await foundry.do("createCombatant", id="a")
    ghoul, _ = await foundry.link("a", "b")
    await foundry.shift("a", by=-30)
    await foundry.has_statuses("a", "dead")
    assert await foundry.page.evaluate("game.combat.combatants.get('a').defeated")
    await foundry.has_statuses("b")

    await table.do("heal", targets=[ghoul], amount=3)
    await foundry.has_statuses("a")
    assert not await foundry.page.evaluate("game.combat.combatants.get('a').defeated")


async def test_a_sacrificed_monster_is_marked_defeated_and_keeps_its_numbers(foundry, table):
    minion, _ = await table.fight(
        {"name": "Minion", "worth": 2, "count": 2}, pool={"hp": 0, "boss": 0, "spell": 0}
    )
    await foundry.place("Minion", "a")
    assert await foundry.link("a") == [minion]
    hit = (await table.do("damage", targets=[minion], amount=2))["hit"]
    await table.do("resolve_hit", hit=hit, sacrifice=[minion])
    await foundry.has_statuses("a", "dead")
    assert await foundry.read("a") == 30
