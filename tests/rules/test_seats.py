import pytest

from hitpool_rules import limits
from hitpool_rules.decide import seats
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Token


def token(id):
    return Token(id, f"Phone {id}", f"digest {id}")


def give(t, id, member="amy", by="gm", **options):
    actor = seats.actor_of(t.state.members[by])
    t.apply(seats.add_token(t.state, actor, member, token(id), t.chance, **options))


def ask(t, id, member="amy"):
    t.apply(seats.request_seat(t.state, member, token(id), t.chance))


def held(t):
    amy = t.gm["members"]["amy"]
    return [[each["token_id"] for each in amy.get(part, ())] for part in ("tokens", "seat_requests")]


def test_only_the_newest_requests_for_a_seat_wait_and_each_is_answered_or_withdrawn(t):
    give(t, "old")
    for id in "abcd":
        ask(t, id)
    t.send("approve_seat", token_id="b")
    t.send("revoke_token", token_id="c")
    t.apply(seats.sign_out(t.state, "d", t.chance))
    assert (held(t), t.table_heard) == ([["old", "b"], []], False)
    assert t.code("approve_seat", token_id="a") == "not_found"
    with pytest.raises(Refusal, match="no such player"):
        ask(t, "e", member="gm")


def test_a_player_links_and_signs_out_only_their_own_devices(t):
    give(t, "a", by="amy")
    give(t, "b")
    with pytest.raises(Refusal, match="only your own"):
        give(t, "c", by="ben")
    assert t.code("revoke_token", by="ben", token_id="a") == "forbidden"
    t.send("revoke_token", by="amy", token_id="a")
    t.apply(seats.sign_out(t.state, "b", t.chance))
    assert (held(t), t.gm_line["text"]) == ([[], []], "Amy signed out of Phone b")


def test_a_full_seat_refuses_another_device_unless_the_oldest_may_go(t, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS_PER_MEMBER", 1)
    give(t, "a")
    with pytest.raises(Refusal, match="limit"):
        give(t, "b")
    give(t, "b", evict=True)
    assert held(t) == [["b"], []]


def test_a_new_name_for_the_room_is_shown_and_can_be_undone(t):
    renamed = t.send("rename_room", name="Tuesdays")
    assert t.table_changes["room"]["name"] == "Tuesdays"
    t.undo(renamed)
    assert t.table["room"]["name"] == "The Drowned Chapel"
