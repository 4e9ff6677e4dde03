import pytest

from hitpool_rules.errors import Refusal
from hitpool_rules.recap import recap
from tests.support.table import plain
from tests.support.tokens import Token


def recaps(t, encounter=None):
    """The GM's and the table's."""
    log, table_log = t.logs()
    return [plain(recap(log, each, encounter)) for each in (None, table_log)]


def test_a_recap_counts_what_stands_and_the_tables_holds_no_secret(t):
    mara, nave = t.hunter(by="amy", max_hp=20), t.encounter()
    ghouls, lurker = t.horrors(nave, count=2, max_hp=10), t.horrors(nave, max_hp=5, hidden=True)
    t.send("start_encounter", encounter=nave)
    t.send("damage", by="amy", targets=ghouls, amount=4, source=mara)
    t.send("damage", targets=lurker, amount=3, source=mara)
    t.undo(t.send("damage", targets=[mara, *ghouls], amount=70, source=mara))
    t.send("damage", targets=[mara], amount=15)
    t.send("heal", targets=[mara], amount=6)
    t.send("end_encounter", encounter=nave)
    t.send("rest")
    gm, table = recaps(t)
    mara = {"creature": mara, "name": "Mara", "max_hp": 20, "taken": 15, "healed": 6}
    assert gm["hunters"] == [mara | {"dealt": 11, "hp": [20, 20, 20, 5, 11]}]
    assert gm["enemy_hp"] == [25, 17, 14, 14, 14]
    assert table["hunters"] == [mara | {"dealt": 8, "hp": [20, 5, 11]}]
    assert "enemy_hp" not in table


def test_a_hit_that_waits_counts_once_it_is_approved_or_paid_and_not_otherwise(t):
    mara, nave = t.hunter(by="amy"), t.start()
    t.send("set_settings", player_damage="approve")

    def three_hits(targets):
        hits = [
            t.send("damage", by="amy", targets=targets, amount=n, source=mara)["hit"] for n in (4, 20, 50)
        ]
        t.send("dismiss_hit", hit=hits[1])
        return hits[0]

    t.send("approve_hit", hit=three_hits(t.horrors(nave, max_hp=30, count=2)))
    t.send("end_encounter", encounter=nave)
    minions = t.monsters(t.start(mode="collective", pool={"hp": 9}), count=3)
    t.send("resolve_hit", hit=three_hits(minions), sacrifice=[])
    assert [each["hunters"][0]["dealt"] for each in recaps(t, nave) + recaps(t)] == [8, 8, 4, 4]


def test_those_who_come_late_or_leave_are_charted_while_they_are_there(t):
    t.hunter(max_hp=20)
    nave = t.encounter()
    ghoul = t.horrors(nave, max_hp=10)
    t.send("start_encounter", encounter=nave)
    t.send("damage", targets=ghoul, amount=3)
    t.horrors(nave, "Troll", max_hp=50)
    t.send("damage", targets=[t.hunter("Late", max_hp=9)], amount=2)
    t.send("remove_creatures", creatures=ghoul)
    gm, _ = recaps(t)
    assert gm["enemy_hp"] == [10, 7, 57, 57, 57, 50]
    assert (gm["hunters"][1]["joined"], gm["hunters"][1]["hp"]) == (3, [9, 9, 9, 9, 7, 7])


def test_a_character_removed_in_the_fight_is_left_out_only_if_they_had_no_part_in_it(t):
    idle, hurt, _ = t.hunter("Idle"), t.hunter("Hurt"), t.hunter("Stays")
    t.start()
    t.send("damage", targets=[hurt], amount=1)
    t.send("remove_creatures", creatures=[idle, hurt])
    assert [[hunter["name"] for hunter in each["hunters"]] for each in recaps(t)] == [["Hurt", "Stays"]] * 2


def test_hp_lost_by_counting_both_sides_is_taken(t):
    token = Token(t)
    t.start()
    t.send("damage", targets=[token.creature], amount=7)
    token.shows(25, apart=True)
    t.send("settle_link", link=token.link["id"], revision=token.link["revision"], keep="both")
    assert recaps(t)[0]["hunters"][0]["taken"] == 12


def test_nothing_done_to_the_room_later_changes_a_recap(t):
    mara, wren = t.hunter(max_hp=20), t.hunter("Wren")
    nave = t.send("create_encounter", name="The night begins")["encounter"]
    t.send("start_encounter", encounter=nave)
    t.send("damage", targets=[mara, *t.horrors(nave, max_hp=10)], amount=4, source=wren)
    t.send("end_encounter", encounter=nave)
    as_played = recaps(t)
    t.send("remove_creatures", creatures=[wren])
    t.send("edit_creature", creature=mara, name="Ash", max_hp=99)
    t.hunter("New")
    t.send("delete_encounter", encounter=nave)
    assert recaps(t) == as_played
    assert as_played[0]["fight"]["name"] == "The night begins"


def test_a_long_fight_is_charted_in_fewer_points_from_its_first_to_its_last(t):
    mara = t.hunter(max_hp=1000)
    t.start()
    for _ in range(650):
        t.send("damage", targets=[mara], amount=1)
    (hunter,) = recaps(t)[0]["hunters"]
    assert (hunter["hp"][0], hunter["hp"][-1], hunter["taken"]) == (1000, 350, 650)
    assert len(hunter["hp"]) <= 301


def test_a_prepared_encounter_has_no_recap(t):
    with pytest.raises(Refusal, match="no such fight"):
        recaps(t, t.encounter())
