import json
import random
from contextlib import suppress

import pytest

from hitpool_rules import recap
from hitpool_rules.errors import Refusal
from hitpool_rules.state import State
from hitpool_rules.views import Views
from tests.support.combats import TABLETOP, Followed, token
from tests.support.table import plain

MARA = token("Mara", "hunter")


@pytest.fixture
def f():
    followed = Followed()
    followed.begin(token("Ogre"), MARA, token("Imp"))
    return followed


def test_a_combat_starts_a_fight_of_its_combatants_in_its_order_and_its_end_ends_it(f):
    assert (f.order(f.table), f.turn(f.table)) == (["Ogre", "Mara", "Imp"], (1, "Ogre"))
    assert f.table_line["kind"] == "start_encounter"
    assert set(f.gm_line["horrors"]) == {f.id("Ogre"), f.id("Imp")}
    f.sync(None)
    assert (f.state.room.encounter, f.combat, f.state.room.party) == (None, None, (f.id("Mara"),))
    assert [fight.name for fight in recap.recap(f.logs()[0], None, None).fights] == ["The fight"]


@pytest.mark.parametrize(
    "stop",
    [
        lambda f: f.send(
            "sync_combat", tabletop=TABLETOP, tab="one", revision=f.combat["revision"], keep_fight=True
        ),
        lambda f: f.send("unlink_tokens", tabletop=TABLETOP, refs=["Mara"]),
        lambda f: f.send("forget_tabletop", tabletop=TABLETOP),
        lambda f: f.report(["Ogre", "Imp"]),
        lambda f: f.send("set_pace", creature=f.id("Mara"), pace=None),
    ],
    ids=["following is off", "unlinked", "tabletop removed", "out of the combat", "no initiative"],
)
def test_both_views_say_whose_initiative_the_combat_leads_for_as_long_as_it_does(f, stop):
    f.send("set_pace", creature=f.hero(max_hp=9), pace=3)
    assert [f.turns_in(view)["led"] for view in (f.gm, f.table)] == [[f.id("Mara")]] * 2
    stop(f)
    assert [f.turns_in(view).get("led") for view in (f.gm, f.table)] == [None, None]


def test_the_next_combat_keeps_the_party_and_makes_its_enemies_anew(f):
    mara, ogre = f.id("Mara"), f.id("Ogre")
    f.sync({"id": "another", "order": [], "turn": {"round": 1}})
    assert f.combat is None
    f.begin(MARA, token("Ogre"))
    assert (f.id("Mara"), f.id("Ogre") == ogre) == (mara, False)


def test_a_stale_revision_or_another_tab_changes_nothing(f):
    assert f.code("sync_combat", tabletop=TABLETOP, tab="one") == "conflict"
    assert f.code("sync_combat", tabletop=TABLETOP, tab="two", revision=f.combat["revision"]) == "conflict"
    f.send("take_tabletop", tabletop=TABLETOP, tab="two")
    assert f.combat["id"] == "combat"


def test_a_token_takes_the_free_creature_of_its_name_and_its_numbers_stand():
    f = Followed()
    mara = f.hero(max_hp=9)
    ghoul, _ = f.horrors(f.start(), count=2, max_hp=5)
    f.begin(MARA, token("Ghoul", hidden=True))
    assert (f.id("Mara"), f.hp(mara), f.id("Ghoul"), f[ghoul]["hidden"]) == (mara, (20, 20), ghoul, True)


def test_a_prepared_encounter_starts_only_if_linked_and_hides_those_not_in_the_combat():
    f = Followed()
    unlinked, prepared = f.encounter(), f.encounter()
    f.horrors(unlinked, "Ogre", max_hp=20)
    (ogre,), _ = f.horrors(prepared, "Ogre", max_hp=20), f.horrors(prepared, "Lich", max_hp=99)
    f.send("link_tokens", tabletop=TABLETOP, tokens=[{"ref": "Ogre", "creature": ogre}])
    f.begin(token("Ogre"))
    assert f.state.room.encounter == prepared
    assert "Lich" not in str((f.table, f.logs()[1]))


def test_what_players_cant_see_on_the_tabletop_never_reaches_the_table():
    f = Followed()
    spies = [token("Spy", ref=f"spy {n}", hidden=n != 2) for n in range(4)]
    f.begin(*spies, token("Ancient Vampire", concealed=True), token("Lair", "row", hidden=True), MARA)
    assert f.order(f.table) == ["Spy", "Unknown", "Mara"]
    assert f.of("Ancient Vampire")["notes"] == "Ancient Vampire"
    f.says("spy 3", identity={"name": "Spy"})
    assert f.order(f.table) == ["Spy", "Spy 2", "Unknown", "Mara"]
    f.says("spy 0", identity={"name": "Strahd", "concealed": True})
    f.says("spy 2", identity={"name": "Assassin", "hidden": True})
    heard = str((f.table, f.logs()[1]))
    assert not [secret for secret in ("Vampire", "Lair", "Strahd", "Assassin", "Spy 4") if secret in heard]
    f.says("Ancient Vampire", identity={"name": "Ancient Vampire"})
    assert "Ancient Vampire" in f.order(f.table)


def test_reinforcements_and_removals_follow(f):
    imp = f.id("Imp")
    f.report(["Ogre", "Wolf"], newcomers=[token("Wolf")])
    assert (f.order(), imp in f.state.creatures) == (["Ogre", "Wolf"], False)
    assert f.state.room.party == (f.id("Mara"),)


def test_foundry_leads_the_order(f):
    f.send("move_in_order", creature=f.id("Imp"), before=f.id("Ogre"))
    assert f.combat["reordered"]
    f.report()
    assert (f.order(), "reordered" in f.combat) == (["Ogre", "Mara", "Imp"], False)
    counting_up = [{"ref": ref, "pace": pace} for pace, ref in enumerate(("Ogre", "Imp", "Mara"))]
    f.sync({"id": "combat", "order": counting_up, "turn": f.combat["turn"]})
    assert f.order() == ["Ogre", "Imp", "Mara"]


def test_the_turn_follows_on_and_back_and_statuses_count_the_turns_between(f):
    f.give(f.id("Imp"), "Prone", rounds=2)
    f.report(turn=(3, "Ogre"))
    assert (f.turn(), "statuses" in f.of("Imp"), f.table_line["kind"]) == ((3, "Ogre"), False, "next_turn")
    f.report(turn=(2, "Mara"))
    assert (f.turn(), f.of("Imp")["statuses"][0]["rounds"]) == ((2, "Mara"), 1)
    f.report(turn=(900, "Imp"))
    assert f.turn() == (900, "Imp")


def test_next_here_is_written_once_and_its_echo_never_pulls_the_turn_back(f):
    f.step()
    wrote = f.combat["turn_to_write"]
    assert wrote == {"round": 1, "ref": "Mara"}
    f.step()
    f.report(turn=(1, "Mara"), mark="m1", wrote=wrote)
    assert (f.turn(), f.combat["turn_to_write"]["ref"], f.gm_line) == ((1, "Imp"), "Imp", None)


def test_next_on_both_sides_at_once_is_one_turn(f):
    f.step()
    f.report(turn=(1, "Mara"))
    assert (f.turn(), "turn_to_write" in f.combat) == ((1, "Mara"), False)


@pytest.mark.parametrize(("there", "turn"), [((1, "Mara"), (2, "Ogre")), ((2, "Imp"), (2, "Imp"))])
def test_after_a_time_apart_the_further_turn_stands(f, there, turn):
    for _ in range(3):
        f.step()
    f.report(turn=there)
    assert (f.turn(), "turn_to_write" in f.combat) == (turn, turn != there)


def test_a_turn_that_only_one_side_has_moves_the_other_nowhere(f):
    f.report(turn=(1, "Mara"))
    f.report(turn=(1, None))
    assert (f.turn(), "turn_to_write" in f.combat) == ((1, "Mara"), False)
    f.send("add_turn_row", encounter=f.state.room.encounter, name="Lair", pace=1)
    f.report(turn=(1, "Imp"))
    f.step()
    assert (f.turn(), "turn_to_write" in f.combat) == ((1, "Lair"), False)


def test_a_fallen_enemy_has_the_turn_if_the_tabletop_gives_it(f):
    f.hit(f.id("Imp"), 99)
    f.report(turn=(1, "Imp"))
    assert (f.turn(), "turn_to_write" in f.combat) == ((1, "Imp"), False)


def test_a_fight_that_is_ended_here_stays_ended(f):
    f.send("end_encounter", encounter=f.state.room.encounter)
    f.report(turn=(1, "Mara"))
    later = f.start()
    f.sync(None)
    assert f.state.room.encounter == later


@pytest.mark.parametrize("drift", ["end_encounter", "remove_creatures"])
def test_following_afresh_brings_back_what_was_ended_or_removed_here(f, drift):
    about = (
        {"encounter": f.state.room.encounter} if drift == "end_encounter" else {"creatures": [f.id("Imp")]}
    )
    f.send(drift, **about)
    f.send("follow_combat", tabletop=TABLETOP)
    f.report(["Ogre", "Mara", "Imp"], (3, "Imp"), newcomers=[token("Ogre"), MARA, token("Imp")])
    assert (f.order(), f.turn()) == (["Ogre", "Mara", "Imp"], (3, "Imp"))
    assert f.code("follow_combat", tabletop="foundry:other") == "not_found"


@pytest.mark.parametrize(
    ("party", "tokens", "takes"),
    [
        (["Thorn"], ["Thorn Ironfist"], "Thorn"),
        (["Thorn Ironfist"], ["thorn"], "Thorn Ironfist"),
        (["Thorn Oak", "Thorn Elm"], ["Thorn"], "Thorn"),
        (["Thorn"], ["Thorn Junior", "Thorn"], "Thorn Junior"),
        (["Thor"], ["Thorn"], "Thorn"),
    ],
)
def test_a_character_is_known_by_part_of_its_name_if_only_one_fits(party, tokens, takes):
    f = Followed()
    for name in party:
        f.hero(name)
    f.begin(*(token(name, "hunter") for name in tokens))
    assert f.of(tokens[0])["name"] == takes


def test_a_combats_first_line_lists_its_combatants_once():
    f = Followed()
    f.begin(token("Ogre"), token("Spy", hidden=True), token("Imp"), MARA)
    assert f.gm_line["text"] == "Foundry: The fight begins. Added Ogre, Imp, Mara, Spy. Round 1: Ogre's turn"
    assert f.table_line["text"] == "The fight begins. Added Ogre, Imp, Mara. Round 1: Ogre's turn"


def test_undoing_the_end_brings_back_the_hits_that_were_waiting(f):
    f.send("set_settings", player_damage="approve")
    f.hit(f.id("Ogre"), 5, by="amy")
    ended = f.sync(None)
    assert "never landed: 1" in f.gm_line["text"]
    f.undo(ended)
    assert len(f.state.hits) == 1


def test_a_moved_token_keeps_its_creature_its_place_and_a_hit_on_its_way(f):
    ogre = f.id("Ogre")
    f.hit(ogre, 5)
    for _ in range(2):
        f.send("move_link", tabletop=TABLETOP, ref="Ogre", to="Elsewhere")
    f.shows("Elsewhere", 18)
    assert (f.hp(ogre), f.combat["turn"]["ref"], f.combat["order"][0]["ref"]) == (
        (13, 20),
        *["Elsewhere"] * 2,
    )


def test_a_new_shape_is_neither_damage_nor_healing_and_erases_no_hit(f):
    mara = f.id("Mara")
    f.hit(mara, 3)
    f.shows("Mara", 34, 34, form="bear", fixed_max=True)
    assert (f.hp(mara), f.gm_line["kind"]) == ((31, 34), "change_form")
    f.shows("Mara", 31, 34, form="bear", mark="m1", wrote={"hp": 31, "max_hp": 34})
    f.shows("Mara", 20, 20, mark="m0", wrote={"hp": 1})
    assert f.hp(mara) == (20, 20)


def test_adding_tokens_starts_a_fight_and_never_makes_one_twice():
    f = Followed("collective")
    tokens = [token("Rat", "monster", ref=ref) | {"points": 2, "shows": {}} for ref in "ab"]
    for _ in range(2):
        f.send("add_tokens", tabletop=TABLETOP, tokens=[*tokens, MARA])
    assert sorted(each["name"] for each in f.gm["creatures"].values()) == ["Mara", "Rat", "Rat 2"]
    assert f.refusal("add_tokens", tabletop=TABLETOP, tokens=[token("Ogre")]).message.startswith("Ogre: ")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_both_sides_do_one_report_and_one_write_bring_them_together(seed):
    chance, f = random.Random(seed), Followed("pf2e")
    refs = ["Mara", "a", "b", "c"]
    f.begin(MARA, *(token(ref, hidden=ref == "b") for ref in refs[1:]))
    there, done = (1, "Mara"), []
    for number in range(60):
        newcomers, roll = [], chance.random()
        if roll < 0.25:
            done.append(f.step(chance.choice(["next_turn"] * 4 + ["previous_turn"] * (f.turn()[0] > 1))))
        elif roll < 0.55:
            there = (max(1, there[0] + chance.choice([-1, 0, 0, 1])), chance.choice(refs))
        elif roll < 0.65:
            chance.shuffle(refs)
        elif roll < 0.75:
            refs.insert(chance.randrange(len(refs)), ref := f"new{number}")
            newcomers = [token(ref, hidden=chance.random() < 0.3)]
        elif roll < 0.85 and (gone := chance.choice(refs)) not in ("Mara", there[1]):
            refs.remove(gone)
        elif (hurt := chance.choice(refs)) != "Mara":
            f.hit(f.id(hurt), 15)
        f.report(refs, there, newcomers=newcomers)
        if wrote := f.combat.get("turn_to_write"):
            f.report(turn=(there := (wrote["round"], wrote["ref"])), mark=f"m{number}", wrote=wrote)
        assert (f.order(), f.turn()) == (refs, there)
        assert not f.combat.keys() & {"turn_to_write", "reordered"}
        assert plain(Views(State(f.state.entities)).gm) == f.gm


def table_sees(f):
    names = {id: creature["name"] for id, creature in f.table["creatures"].items()}
    seen = json.dumps(
        [f.turns_in(f.table), sorted(f.table["creatures"].values(), key=lambda each: each["name"])]
    )
    for id, name in (*names.items(), (f.state.room.encounter, "the fight")):
        seen = seen.replace(id, name)
    return seen, [line.text for line in f.logs()[1]]


@pytest.mark.parametrize("seed", range(6))
def test_the_table_sees_the_same_whoever_is_hidden_in_the_combat(seed):
    chance, alone, haunted = random.Random(seed), Followed("pf2e"), Followed("pf2e")
    seen = ["Mara", "a", "b"]
    everybody, round, current = [*seen], 1, "Mara"
    for f in (alone, haunted):
        f.begin(MARA, token("Spy", ref="a"), token("Spy", ref="b"))
    for number in range(40):
        roll, ref = chance.random(), f"new{number}"
        if roll < 0.25:
            everybody.insert(chance.randint(1, len(everybody)), ref)
            haunted.report(everybody, newcomers=[token("Spy", ref=ref, hidden=True)])
            haunted.says(ref, {"prone": 1})
        elif roll < 0.35:
            everybody.append(ref)
            seen.append(ref)
            for f, refs in ((alone, seen), (haunted, everybody)):
                f.report(refs, newcomers=[token("Spy", ref=ref)])
        elif roll < 0.45:
            frightened = chance.choice(seen)
            for f in (alone, haunted):
                f.give(f.id(frightened), "Frightened 2")
        else:
            current = everybody[(everybody.index(current) + 1) % len(everybody)]
            round += current == "Mara"
            for f in (alone, haunted) if current in seen else (haunted,):
                f.report(turn=(round, current))
        assert table_sees(alone) == table_sees(haunted)


@pytest.mark.parametrize("seed", range(6))
def test_undoing_any_of_it_leaves_a_room_that_the_next_report_can_follow(seed):
    chance, f = random.Random(seed), Followed("pf2e")
    refs, actions = ["Mara", "a"], [f.begin(MARA, token("a"))]
    for number in range(40):
        roll, ref = chance.random(), f"new{number}"
        if roll < 0.2:
            refs.append(ref)
            actions.append(f.report(refs, newcomers=[token(ref)]))
        elif roll < 0.4:
            linked = sorted(link["ref"] for link in f.gm["links"].values())
            conditions = {"dying": chance.randrange(3), "defeated": chance.randrange(2)}
            actions.append(f.says(chance.choice(linked), conditions))
        elif roll < 0.7:
            actions.append(f.report(refs, (chance.randint(1, 3), chance.choice(refs))))
        else:
            with suppress(Refusal):
                f.undo(chance.choice(actions[-4:]))
        assert plain(Views(State(f.state.entities)).gm) == f.gm
        f.report()
        assert "reordered" not in f.combat
