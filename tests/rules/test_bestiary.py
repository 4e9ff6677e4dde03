import pytest

from hitpool_rules import limits
from hitpool_rules.bestiary.entries import Entries
from hitpool_rules.bestiary.search import Query
from hitpool_rules.views.bestiary import entry_list, entry_view
from hitpool_server import bestiaries
from tests.support.scenes import Scene, defenses
from tests.support.table import plain

SKELETON = "srd-5.2-skeleton"
BITE = {"name": "Bite", "text": "Hit: 7 (2d4 + 2) piercing damage."}


@pytest.fixture
def d():
    return Scene("dnd5e")


def sheets(t):
    return [plain(t.bestiary.get(id).sheet) for id in t.bestiary.bodies]


def save(t, name="Lurker", entry=None, creature=None, **sheet):
    return t.send("save_entry", sheet={"name": name, **sheet}, entry=entry, creature=creature)["entry"]


def add(t, entry, **fields):
    return t.send("add_horrors", encounter=t.fight, entry=entry, **fields)["creatures"]


def row(name="Lurker", **fields):
    return {"name": name, "kind": "horror", "count": 1, "max_hp": 22} | fields


def listed(t, text="", shipped=None, **filters):
    found = entry_list(t.bestiary, shipped or Entries(), Query(text, **filters), slice(0, 50), "")
    return [entry.name for entry in found.entries]


# Remembering


def test_a_typed_enemy_is_remembered_whole_and_comes_back_the_same(d):
    block = {"level": "1/2", "max_hp": 22, "notes": "Sly", "pace_bonus": 2, "stats": {"ac": 12}}
    block |= {"defenses": defenses("immunity fire"), "counters": {"rage": {"value": 2, "max": 2}}}
    first, _ = d.horrors(d.fight, "Lurker", count=2, **block)
    (third,) = add(d, d[first]["entry"])
    assert d[third] == d[first] | {"name": "Lurker 3"}
    assert [sheet["name"] for sheet in sheets(d)] == ["Lurker"]


def test_the_next_of_a_name_and_level_replaces_what_was_only_remembered(d):
    for level, max_hp in (("1", 11), ("1", 12), ("5", 52)):
        d.horrors(d.fight, "Sentry", level=level, max_hp=max_hp)
    assert [(sheet["level"], sheet["max_hp"]) for sheet in sheets(d)] == [("1", 12), ("5", 52)]


def test_typing_an_enemy_never_replaces_an_entry_that_was_written_or_imported(d):
    save(d, max_hp=22, actions=[BITE])
    d.send("import", into="bestiary", rows=[row(max_hp=23)])
    d.horrors(d.fight, "Lurker", max_hp=5)
    assert [sheet["max_hp"] for sheet in sheets(d)] == [22, 23, 5]


def test_the_same_enemy_twice_is_one_entry_even_in_one_batch(d):
    part = {"type": "add_horrors", "encounter": d.fight, "name": "Lurker", "max_hp": 5}
    d.send("batch", commands=[part, part])
    assert len(sheets(d)) == 1


def test_a_refused_batch_remembers_nothing(d):
    part = {"type": "add_horrors", "encounter": d.fight, "name": "Lurker", "max_hp": 5}
    d.refusal("batch", commands=[part, part | {"level": "99"}])
    assert sheets(d) == []


def test_an_entry_follows_edits_while_preparing_and_not_in_the_fight(d):
    later = d.encounter()
    (typo,) = d.horrors(later, "Lurkr", max_hp=5)
    d.send("edit_creature", creature=typo, name="Lurker", stats={"ac": 12})
    assert sheets(d) == [{"name": "Lurker", "max_hp": 5, "stats": {"ac": 12}}]
    (fighting,) = add(d, d[typo]["entry"])
    d.send("edit_creature", creature=fighting, max_hp=50)
    d.send("edit_creature", creature=typo, name="Grik")
    assert sheets(d) == [{"name": "Lurker", "max_hp": 5, "stats": {"ac": 12}}]


def test_a_horror_on_the_budget_and_a_collective_monster_come_back_as_they_were(t):
    (ghoul,) = t.horrors(nave := t.encounter(), level="2", role="elite", cm=1)
    (again,) = t.send("add_horrors", encounter=nave, entry=t[ghoul]["entry"])["creatures"]
    assert t[again] == t[ghoul] | {"name": "Ghoul 2"}
    (ogre,) = t.monsters(t.encounter(mode="collective"), "Ogre", 5, boss=True, card="Smashes")
    crypt = t.encounter(mode="collective")
    (other,) = t.send("add_monsters", encounter=crypt, entry=t[ogre]["entry"])["creatures"]
    assert t[other] == t[ogre] | {"encounter": crypt}
    assert "Collective HP" in t.refusal("add_horrors", encounter=nave, entry=t[ogre]["entry"]).message
    assert "no worth" in t.refusal("add_monsters", encounter=crypt, entry=t[ghoul]["entry"]).message
    assert (listed(t, mode="collective"), listed(t, mode="budget")) == (["Ogre"], ["Ghoul"])


def test_a_full_bestiary_keeps_nobody_out_of_a_fight_and_says_so(d, monkeypatch):
    monkeypatch.setattr(limits, "BESTIARY_ENTRIES", 1)
    kept = save(d, "Warden", max_hp=9)
    assert "entry" not in d[d.enemy()]
    assert "bestiary is full" in d.gm_line["text"]
    assert "bestiary" not in d.table_line["text"]
    assert d.code("save_entry", sheet={"name": "Imp", "max_hp": 1}) == "limit"
    assert d.code("import", into="bestiary", rows=[row()]) == "limit"
    assert d.code("import", rows=[row(actions=[BITE])]) == "limit"
    assert d.send("import", rows=[row()])["creatures"]
    save(d, "Warden", entry=kept, max_hp=10)


def test_an_entry_and_a_bestiary_are_bounded_in_bytes(d, monkeypatch):
    long = [{"name": "Chant", "text": "语" * limits.FEATURE_CHARACTERS}]
    refusal = d.refusal("save_entry", sheet={"name": "Choir", "max_hp": 1, "traits": long * 5})
    assert "48,000 bytes an entry" in refusal.message
    monkeypatch.setattr(limits, "BESTIARY_BYTES", 20_000)
    first = save(d, max_hp=1, traits=long)
    refusal = d.refusal("save_entry", sheet={"name": "Choir", "max_hp": 1, "traits": long})
    assert (refusal.code, "bestiary is full, at 0.02 MB" in refusal.message) == ("limit", True)
    d.send("delete_entries", entries=[first])
    save(d, max_hp=1, traits=long)


# Adding from an entry


def test_a_shipped_entry_gives_its_numbers_and_the_command_overrides_them(d):
    one, _ = add(d, SKELETON, count=2)
    assert (d[one]["name"], d.hp(one), d[one]["level"]) == ("Skeleton 1", (13, 13), "1/4")
    d.hit(one, "3 bludgeoning")
    assert d.hp(one) == (7, 13)
    (own,) = add(d, SKELETON, name="Rattles", max_hp=30, stats={"ac": 18}, hidden=True)
    assert (d[own]["name"], d.hp(own), d[own]["hidden"]) == ("Rattles", (30, 30), True)
    assert d[own]["stats"] == d[one]["stats"] | {"ac": 18}
    assert sheets(d) == []


def test_the_table_is_not_told_the_entry(d):
    add(d, SKELETON, name="Stranger")
    assert "skeleton" not in str((d.table, d.table_line)).lower()


def test_hp_is_rolled_for_each_and_once_for_a_squad_and_is_never_below_1(d):
    d.chance.loaded = [1, 2, 8, 8, 3, 3]
    assert [d.hp(id) for id in add(d, SKELETON, count=2, roll_hp=True)] == [(7, 7), (20, 20)]
    assert [d.hp(id) for id in add(d, SKELETON, count=2, roll_hp=True, squad=True)] == [(10, 10)] * 2
    d.chance.loaded = [1]
    assert d.hp(*add(d, save(d, max_hp=1, hp_dice="1d4-1"), roll_hp=True)) == (1, 1)
    assert (
        d.refusal("add_horrors", encounter=d.fight, entry=save(d, max_hp=1), roll_hp=True).field == "roll_hp"
    )


def test_several_of_a_squads_entry_are_a_squad_and_one_is_not(d):
    entry = save(d, max_hp=4, squad=True)
    assert ["squad" in d[add(d, entry, count=count)[0]] for count in (4, 1)] == [True, False]


def test_an_entry_from_the_rooms_earlier_game_can_still_be_added_and_edited(d):
    sheet = {"level": "1/8", "max_hp": 9, "defenses": defenses("resistance radiant")}
    entry = save(d, **sheet)
    d.send("set_game", game="pf2e")
    (lurker,) = add(d, entry)
    assert (d[lurker].get("level"), d[lurker]["defenses"][0]["to"]) == (None, "radiant")
    save(d, entry=entry, **sheet | {"max_hp": 10})


def test_it_takes_a_name_or_an_entry_that_exists(d):
    assert d.refusal("add_horrors", encounter=d.fight, max_hp=5).field == "name"
    assert d.code("add_horrors", encounter=d.fight, entry="nothing") == "not_found"


# Saving and deleting


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({}, "max_hp"),
        ({"max_hp": 5, "hp_dice": "lots"}, "hp_dice"),
        ({"max_hp": 5, "level": "99"}, "level"),
        ({"max_hp": 5, "defenses": defenses("immunity fier")}, "defenses[0]"),
        ({"worth": 5, "squad": True}, "max_hp"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(d, sheet, field):
    assert d.refusal("save_entry", sheet={"name": "Lurker", **sheet}).field == field


def test_a_shipped_entry_can_be_edited_and_deleting_that_brings_it_back(d):
    assert "comes with" in d.refusal("delete_entries", entries=[SKELETON]).message
    save(d, "Skeleton", entry=SKELETON, max_hp=99)
    assert d.hp(*add(d, SKELETON)) == (99, 99)
    d.send("delete_entries", entries=[SKELETON])
    assert d.hp(*add(d, SKELETON)) == (13, 13)


def test_changing_the_bestiary_tells_the_table_nothing_and_leaves_enemies_their_numbers(d):
    entry = save(d, max_hp=22)
    assert not (d.table_heard or d.gm_line.get("undoable"))
    (lurker,) = add(d, entry)
    d.send("delete_entries", entries=[entry, entry])
    assert not d.table_heard
    assert (d.hp(lurker), sheets(d)) == ((22, 22), [])
    assert entry_view(entry, d.bestiary, Entries(), d.state.game) is None


def test_saving_for_an_enemy_links_those_like_it(d):
    imps, ogre = add(d, SKELETON, name="Imp", count=2), add(d, SKELETON, name="Ogre")
    entry = save(d, "Imp", creature=imps[0], max_hp=9, actions=[BITE])
    assert [d[id]["entry"] for id in (*imps, *ogre)] == [entry, entry, SKELETON]
    assert entry_view(entry, d.bestiary, Entries(), d.state.game).action_damage == [["2d4+2 piercing"]]
    assert d.refusal("save_entry", sheet={"name": "A", "max_hp": 1}, creature=d.hero()).field == "creature"


# Importing


def test_importing_into_the_bestiary_makes_no_encounter_and_doubles_nothing(d):
    rows = [row(actions=[BITE]), row(max_hp=30), row("Model 7")]
    done = d.send("import", into="bestiary", source="marsh.json", rows=rows)
    assert (len(done["entries"]), d.state.room.encounters, d.table_heard) == (3, (d.fight,), False)
    assert "entries" not in d.send("import", into="bestiary", rows=rows)
    assert d.gm_line["text"] == "Imported 0 entries into the bestiary, which had the other 3"
    assert listed(d, source="marsh.json") == ["Lurker", "Lurker", "Model 7"]


def test_a_number_in_a_name_is_kept_unless_it_only_tells_twins_apart(d):
    d.send("import", rows=[row("Imp 1"), row("Imp 2"), row("Mark 1"), row("Mark 2", max_hp=9)])
    d.send("import", into="bestiary", rows=[row("Beast 1"), row("Beast 2")])
    (unit,) = d.horrors(later := d.encounter(), "Unit 7", max_hp=7)
    d.horrors(later, "Unit 8", max_hp=8)
    d.horrors(later, "Imp 3", max_hp=22)
    d.send("edit_creature", creature=unit, notes="Rusty")
    assert listed(d) == ["Beast 1", "Beast 2", "Imp", "Mark 1", "Mark 2", "Unit 7", "Unit 8"]


def test_each_fight_of_a_file_is_an_encounter_whose_enemies_keep_their_text(d):
    imp = row("Imp", encounter="Ford", actions=[BITE])
    rows = [imp, imp, imp | {"encounter": "Mill"}, row(), row("Odile", kind="hunter")]
    made = d.send("import", into="bestiary", rows=rows)["creatures"]
    homes = [(d[id]["name"], d[d[id]["encounter"]]["name"]) for id in made[:3]]
    assert homes == [("Imp 1", "Ford"), ("Imp 2", "Ford"), ("Imp", "Mill")]
    assert d.state.room.party == (made[3],)
    assert [sheet["name"] for sheet in sheets(d)] == ["Imp", "Lurker"]
    assert plain(d.bestiary.get(d[made[2]]["entry"]).sheet.actions) == [BITE]


# Searching


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("rat", ["Rat", "Giant Rat"]),
        ("GOB", ["Goblin Minion", "Goblin Warrior", "Goblin Boss", "Hobgoblin Warrior"]),
        ("goblins", ["Goblin Minion", "Goblin Warrior"]),
        ("wolves", ["Wolf"]),
        ("zombies", ["Zombie"]),
        ("mummies", ["Mummy"]),
        ("dire wolves", ["Dire Wolf"]),
        ("ghos", ["Ghost"]),
        ("mag", ["Mage"]),
        ("gobiln warrior", ["Goblin Warrior"]),
        ("red dra", ["Red Dragon Wyrmling", "Young Red Dragon"]),
        ("dragon young red", ["Young Red Dragon"]),
        ("will o wisp", ["Will-o'-Wisp"]),
        ("ooze", ["Gray Ooze", "Ochre Jelly"]),
        ("skeletn", ["Skeleton"]),
        ("[^(", ["Aboleth"]),
    ],
)
def test_the_best_match_is_first(d, typed, first):
    shipped = bestiaries.of_game(d.state.game).entries
    assert listed(d, typed, shipped)[: len(first)] == first


def test_the_gms_own_come_before_shipped_ones_and_accents_never_matter(d):
    for name in ("Goblin Épéiste", "鬼火"):
        save(d, name, level="1", max_hp=9)
    shipped = bestiaries.of_game(d.state.game).entries
    assert listed(d, "gob", shipped)[0] == "Goblin Épéiste"
    assert (listed(d, "epe"), listed(d, "火"), listed(d, "zz")) == (["Goblin Épéiste"], ["鬼火"], [])
    assert listed(d, "gob", shipped, level="1") == ["Goblin Épéiste", "Goblin Boss"]
