"""One member can't use up the characters, waiting hits or prompts that others need."""

from collections import Counter

import pytest

from hitpool_rules import limits
from tests.support.scenes import Scene


@pytest.fixture
def s():
    return Scene("dnd5e")


def add(count):
    return [{"type": "add_hunter", "name": "Copy", "max_hp": 5}] * count


def raised(s):
    """How many prompts each player's hits have left. The GM's are under ""."""
    return Counter(prompt.by for prompt in s.state.prompts.values())


# Characters


def test_a_player_can_add_or_claim_only_so_many_characters(s):
    free = s.hero(owner=None)
    s.send("batch", by="amy", commands=add(limits.CHARACTERS_PER_PLAYER - 1))
    assert s.code("batch", by="amy", commands=add(2)) == "limit"
    assert s.code("batch", by="amy", commands=[{"type": "claim", "creature": free}, *add(1)]) == "limit"
    s.hunter(by="amy", max_hp=5)
    assert s.refusal("claim", by="amy", creature=free).message == (
        "The limit is 20 characters a player. Ask the GM to remove one of yours, or to give you another."
    )
    s.send("claim", by="ben", creature=free)
    assert s[s.hero(owner="amy")]["owner"] == "amy"


def test_characters_that_were_left_behind_still_count_and_the_gm_still_has_space(s, monkeypatch):
    monkeypatch.setattr(limits, "PARTY_FOR_PLAYERS", 5)
    s.send("batch", by="amy", commands=add(5))
    s.send("remove_member", member="amy")
    assert "5 characters in the party" in s.refusal("add_hunter", by="ben", name="Wren", max_hp=5).message
    flood = s.state.room.party
    assert s.enemy() and s.hero(owner="ben")
    s.send("remove_creatures", creatures=flood)
    assert s.hunter(by="ben", max_hp=5)


def test_the_party_that_players_can_add_is_removed_by_one_command_and_leaves_most_of_the_room():
    assert min(limits.CREATURES_PER_COMMAND, limits.CREATURES / 10) >= limits.PARTY_FOR_PLAYERS


def test_a_player_who_already_has_too_many_characters_plays_on(s, monkeypatch):
    heroes = [s.hero(), s.hero(), s.hero()]
    monkeypatch.setattr(limits, "CHARACTERS_PER_PLAYER", 1)
    monkeypatch.setattr(limits, "PARTY_FOR_PLAYERS", 1)
    s.undo(s.hit(heroes, 3, by="amy"), by="amy")
    s.undo(s.send("remove_creatures", creatures=heroes))
    assert [s.hp(hero) for hero in heroes] == [(20, 20)] * 3


# Waiting hits


def test_a_player_has_only_so_many_hits_waiting_and_the_gm_keeps_some(s, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_HITS_FOR_PLAYERS", limits.WAITING_HITS_PER_PLAYER + 1)
    s.send("end_encounter", encounter=s.fight)
    minions = s.monsters(s.start(mode="collective"))
    hit = {"targets": minions, "amount": 1}
    s.send("batch", by="amy", commands=[{"type": "damage", **hit}] * limits.WAITING_HITS_PER_PLAYER)
    assert s.refusal("damage", by="amy", **hit).message == (
        "The limit is 20 waiting hits a player. Ask the GM to settle some of them first."
    )
    s.send("damage", by="ben", **hit)
    assert s.code("damage", by="ben", **hit) == "limit"
    own = s.send("damage", **hit)["hit"]
    s.send("batch", commands=[{"type": "dismiss_hit", "hit": id} for id in s.state.hits if id != own])
    assert list(s.state.hits) == [own]
    assert s.send("damage", by="amy", **hit)["hit"]


# Prompts


@pytest.mark.parametrize("amount", ["1 dex 10", 1], ids=["saves", "concentration"])
def test_a_flood_of_prompts_on_a_creature_pushes_out_only_its_own(s, amount):
    ogre = s.enemy()
    s.give(ogre, "Concentrating")
    s.hit(ogre, amount)
    s.hit(ogre, amount, by="ben")
    for _ in range(limits.PROMPTS_PER_CREATURE + 5):
        s.chance.clock += 1
        s.hit(ogre, amount, by="amy")
    assert raised(s) == {"": 1, "ben": 1, "amy": limits.PROMPTS_PER_CREATURE - 1}
    assert "Passed over" in s.said and "Passed over" not in s.told


def test_a_rooms_prompts_are_bounded_and_the_gm_is_told_of_each_that_goes(s, monkeypatch):
    monkeypatch.setattr(limits, "PROMPTS", 12)
    monkeypatch.setattr(limits, "PROMPTS_FROM_PLAYERS", 15)
    ghouls, mara = s.horrors(s.fight, count=10, max_hp=9), s.hero()
    s.hit(mara, "1 dex", by="amy")
    s.hit(ghouls, "2 dex")
    s.hit(ghouls[:3], "3 dex", by="ben")
    s.send("batch", by="amy", commands=[{"type": "damage", "targets": ghouls, "amount": "4 dex"}] * 3)
    assert raised(s) == {"": 10, "ben": 3, "amy": 12 + 1}
    assert len(s.table["prompts"]) == 1
    s.hit(ghouls, "5 dex")
    assert raised(s) == {"": 12, "ben": 3, "amy": 12 + 1}
    assert (s.said.count("against 2 damage"), s.said.endswith("and 4 more")) == (4, True)
    s.send(
        "batch", commands=[{"type": "answer_prompt", "prompt": id, "skip": True} for id in s.state.prompts]
    )
    assert not s.state.prompts


def test_redoing_hits_is_no_way_round_the_limit_on_prompts(s, monkeypatch):
    monkeypatch.setattr(limits, "PROMPTS_PER_CREATURE", 3)
    mara = s.hero()
    s.hit(mara, "1 dex")
    undos = [s.undo(s.hit(mara, "2 dex", by="amy"), by="amy") for _ in range(5)]
    for undo in undos:
        s.undo(undo, by="amy")
    assert raised(s) == {"": 1, "amy": 3}
    assert s.told.endswith("Passed over: Dexterity save against 2 damage for Mara")


def test_a_death_save_is_never_counted_as_a_players_prompt():
    s = Scene("dnd5e", fighting=False)
    s.hit(s.hero(), 20, by="amy")
    assert raised(s) == {"": 1}


# Batches and undo


def test_a_players_batch_is_smaller_than_a_gms(s):
    ghouls = s.horrors(s.fight, count=limits.PLAYER_BATCH_CREATURES // 2, max_hp=9)
    wide = [{"type": "damage", "targets": ghouls, "amount": 1}] * 2
    long = [{"type": "damage", "targets": ghouls[:1], "amount": 0}] * (limits.PLAYER_BATCH_COMMANDS + 1)
    for commands in (wide, long):
        assert s.code("batch", by="amy", commands=commands) == "limit"
        s.send("batch", commands=commands)


def test_a_players_undo_reaches_back_by_what_the_table_was_told(s, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_UNDO_REACH", 3)
    mara, spies = s.hero(), s.horrors(s.fight, count=4, max_hp=9, hidden=True)
    first, second = s.hit(mara, 1, by="amy"), s.hit(mara, 2, by="amy")
    s.hit(spies, 1)
    for _ in range(3):
        s.heal(mara, 0)
    assert s.code("undo", by="amy", action=first["action"]) == "limit"
    s.undo(second, by="amy")
    s.undo(first)
    assert s.hp(mara) == (20, 20)
