import pytest

from hitpool_rules import limits
from hitpool_rules.recap import recap


def batch(t, *commands, **options):
    return t.send("batch", commands=commands, **options)


def hit(target, amount, **fields):
    return {"type": "damage", "targets": [target], "amount": amount, **fields}


def test_a_batch_is_one_line_and_one_undo_and_each_part_builds_on_the_last(t):
    mara = t.hunter(max_hp=20)
    before, lines = t.gm, len(t.history)
    done = batch(
        t,
        {"type": "edit_creature", "creature": mara, "max_hp": 30},
        {"type": "set_hp", "creature": mara, "hp": 25, "id": "not needed"},
        hit(mara, "2d1"),
    )
    assert (t.hp(mara), len(t.history) - lines, done["results"][2]["amount"]) == ((23, 30), 1, 2)
    assert t.gm_line["text"] == "Mara's maximum 20 → 30. Mara set to 25 HP. 2 damage (2d1 [1, 1]) to Mara"
    assert (t.gm_line["kind"], t.gm_line["applied"]) == ("batch", {mara: 3})
    undone = t.undo(done)
    assert t.gm == before
    t.undo(undone)
    assert t.hp(mara) == (23, 30)


def test_a_part_that_is_refused_refuses_them_all_and_is_pointed_to(t):
    mara = t.hunter(max_hp=20)
    too_high = {"type": "set_hp", "creature": mara, "hp": 21}
    refusal = t.refusal("batch", commands=[hit(mara, 3), too_high])
    assert (refusal.code, refusal.field) == ("rule", "commands[1].hp")
    refusal = t.refusal("batch", commands=[hit(mara, -1)])
    assert (refusal.message, refusal.field) == ("Amount must be 0 or more.", "commands[0].amount")


def test_each_part_needs_its_own_permission(t):
    mara, wren = t.hunter(by="amy"), t.hunter("Wren", by="ben")
    assert t.code("batch", by="amy", commands=[hit(mara, 1), hit(wren, 1)]) == "forbidden"
    assert t.code("batch", by="amy", commands=[hit(mara, 1), {"type": "rest"}]) == "forbidden"
    assert t.code("batch", by="spectator", commands=[{"type": "nonsense"}]) == "forbidden"


def test_a_player_undoes_a_batch_only_if_they_could_undo_all_of_it(t):
    mara = t.hunter(by="amy")
    t.undo(batch(t, hit(mara, 1), hit(mara, 2), by="amy"), by="amy")
    mixed = batch(t, hit(mara, 1), {"type": "edit_creature", "creature": mara, "pace_bonus": 2}, by="amy")
    assert t.code("undo", by="amy", action=mixed["action"]) == "forbidden"


@pytest.mark.parametrize(
    "part",
    [
        {"type": "batch", "commands": [{"type": "rest"}]},
        {"type": "undo", "action": "x"},
        {"type": "rotate_invite"},
        {"type": "remove_member", "member": "amy"},
        {"type": "hello", "token": "x"},
    ],
    ids=lambda part: part["type"],
)
def test_what_cannot_share_an_undo_is_not_batched(t, part):
    assert t.code("batch", commands=[part]) == "invalid"


def test_a_batch_is_bounded_in_commands_and_in_creatures(t):
    ghouls = t.horrors(t.start(), count=200, max_hp=5)
    assert t.code("batch", commands=[]) == "invalid"
    assert t.code("batch", commands=[{"type": "rest"}] * (limits.BATCH_COMMANDS + 1)) == "invalid"
    assert t.code("batch", commands=[{"type": "heal", "targets": ghouls, "amount": 1}] * 11) == "limit"
    batch(t, *({"type": "edit_creature", "creature": id, "hidden": True} for id in ghouls))
    assert t.gm_line["text"].endswith("Hid Ghoul 5. And 195 more changes")


def test_the_table_cannot_tell_that_a_batch_had_secret_parts(t):
    mara, (lurker,) = t.hunter(), t.horrors(t.start(), max_hp=9, hidden=True)
    t.send(**hit(mara, 1))
    alone = t.table_line | {"id": None}
    batch(t, hit(lurker, 5), hit(mara, 1))
    assert t.table_line | {"id": None} == alone
    t.undo(batch(t, hit(lurker, 1), hit(lurker, 1)))
    assert not t.table_heard


def test_the_recap_counts_a_batchs_parts_as_undos_revise_them(t):
    mara, wren, nave = t.hunter(max_hp=9), t.hunter("Wren"), t.encounter()
    (ghoul,) = t.horrors(nave, max_hp=30)
    batch(t, {"type": "rest"}, {"type": "start_encounter", "encounter": nave})
    first = t.send(**hit(mara, 5))
    batch(
        t,
        hit(mara, 1),
        hit(mara, 6),
        hit(ghoul, 4, source=wren),
        {"type": "set_hp", "creature": wren, "hp": 1},
    )
    t.undo(batch(t, hit(mara, 1), hit(ghoul, 9, source=wren)))
    t.undo(first)
    log, table_log = t.logs()
    for told in (None, table_log):
        tallies = [(each.dealt, each.taken, each.hp[-1]) for each in recap(log, told, None).hunters]
        assert tallies == [(0, 7, 2), (4, 0, 1)]


def test_levelling_the_party_names_whoever_is_at_the_top(t):
    party = {t.hunter(): 2, t.hunter("Wren", level=18): 19}
    levels = [{"type": "level_up", "creature": id, "to_level": level} for id, level in party.items()]
    assert t.refusal("batch", commands=levels).message.startswith("Wren is at the top level")
