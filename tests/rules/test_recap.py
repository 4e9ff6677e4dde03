import pytest

from hitpool_rules.errors import Refusal
from hitpool_rules.recap import recap
from tests.support.table import plain


def recaps(t, encounter=None):
    """The GM's and the table's."""
    logs = [
        [getattr(a, line) for a in t.history.values() if getattr(a, line)]
        for line in ("gm_line", "table_line")
    ]
    return [plain(recap(t.state, logs[0], table_log, encounter)) for table_log in (None, logs[1])]


def test_a_recap_counts_what_stands_and_the_tables_holds_no_secret(t):
    mara, nave = t.hunter(by="amy", max_hp=20), t.start()
    ghouls, lurker = t.horrors(nave, count=2, max_hp=10), t.horrors(nave, max_hp=5, hidden=True)
    t.send("damage", by="amy", targets=ghouls, amount=4, source=mara)
    t.send("damage", targets=lurker, amount=3, source=mara)
    t.undo(t.send("damage", targets=[mara], amount=9))
    t.send("damage", targets=[mara], amount=25)
    t.send("heal", targets=[mara], amount=6)
    t.send("end_encounter", encounter=nave)
    t.send("rest")
    gm, table = recaps(t)
    mara = {"creature": mara, "name": "Mara", "max_hp": 20, "taken": 20, "healed": 6}
    assert gm["hunters"] == [mara | {"dealt": 11, "hp": [20, 20, 20, 11, 20, 0, 6]}]
    assert gm["enemy_hp"] == [25, 17, 14, 14, 14, 14, 14]
    assert table["hunters"] == [mara | {"dealt": 8, "hp": [20, 11, 20, 0, 6]}]
    assert "enemy_hp" not in table


def test_an_approved_hit_and_an_area_hit_on_monsters_each_count_once(t):
    mara, nave = t.hunter(by="amy"), t.start()
    t.send("set_settings", player_damage="approve")
    hit = t.send("damage", by="amy", targets=t.horrors(nave, max_hp=30), amount=6, source=mara)
    t.send("approve_hit", hit=hit["hit"])
    t.send("end_encounter", encounter=nave)
    t.send("damage", targets=t.monsters(t.start(mode="collective"), count=3), amount=4, source=mara)
    assert [each["hunters"][0]["dealt"] for each in recaps(t, nave) + recaps(t)] == [6, 6, 4, 4]


def test_a_prepared_encounter_has_no_recap(t):
    with pytest.raises(Refusal, match="no such fight"):
        recaps(t, t.encounter())
