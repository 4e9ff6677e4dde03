import pytest


class Fight:
    """Turn order A (a Hunter), X (hidden), B (a Horror)."""

    def __init__(self, t):
        self.t, self.id = t, t.start()
        self.a = t.hunter("A", owner="amy")
        (self.x,), (self.b,) = (
            t.horrors(self.id, "X", max_hp=20, hidden=True),
            t.horrors(self.id, "B", max_hp=20),
        )
        for creature, pace in ((self.b, 5), (self.a, 15), (self.x, 10)):
            t.send("set_pace", creature=creature, pace=pace)

    @property
    def turns(self):
        return self.t[self.id]["turns"]

    @property
    def seen(self):
        return self.t.table["encounters"][self.id]["turns"]

    @property
    def now(self):
        return {"round": self.turns["round"], "creature": self.turns.get("current")}

    def step(self, count):
        for _ in range(abs(count)):
            done = self.t.send("next_turn" if count > 0 else "previous_turn", **self.now)
        return done


@pytest.fixture
def fight(t):
    return Fight(t)


def test_pace_is_2d10_plus_the_bonus_and_is_rolled_for_those_who_lack_it(t):
    nave = t.start()
    mara, (ghoul,) = t.hunter(by="amy", pace_bonus=3), t.horrors(nave, max_hp=5)
    t.chance.loaded = [1, 2, 10, 9]
    t.send("roll_pace", by="amy")
    t.send("roll_pace")
    assert t[nave]["turns"] == {"round": 0, "order": [ghoul, mara], "paces": {mara: 6, ghoul: 19}}
    assert t.table["encounters"][nave]["turns"]["paces"] == {mara: 6}
    assert t.code("roll_pace") == "conflict"


def test_a_hidden_creatures_turn_shows_no_name_and_no_gap(t, fight):
    t.send("add_status", targets=[fight.a], name="Prone", rounds=1)
    fight.step(2)
    assert fight.turns["current"] == fight.x
    assert not t.table_heard
    assert (fight.seen["order"], fight.seen["current"]) == ([fight.a, fight.b], fight.a)
    fight.step(1)
    assert fight.seen["current"] == fight.b


def test_a_round_that_begins_with_a_hidden_turn_has_not_begun_for_the_table(t, fight):
    t.send("set_pace", creature=fight.x, pace=99)
    fight.step(4)
    assert (fight.turns["round"], fight.seen["round"], fight.seen["current"]) == (2, 1, fight.b)


def test_two_devices_pressing_next_together_move_the_turn_once(t, fight):
    pressed = fight.now
    t.send("next_turn", **pressed)
    assert t.code("next_turn", **pressed) == "conflict"
    assert fight.now == {"round": 1, "creature": fight.a}


def test_back_crosses_rounds_and_stops_before_the_first_turn(t, fight):
    fight.step(4)
    fight.step(-1)
    assert fight.now == {"round": 1, "creature": fight.b}
    fight.step(-3)
    assert t.code("previous_turn", round=0) == "conflict"


def test_a_fallen_enemy_is_skipped_and_a_fallen_hunter_is_not(t, fight):
    t.send("damage", targets=[fight.a, fight.x], amount=99)
    fight.step(2)
    assert fight.now == {"round": 1, "creature": fight.b}


def test_removing_whoever_has_the_turn_passes_it_on(t, fight):
    fight.step(3)
    t.send("remove_creatures", creatures=[fight.b])
    assert fight.now == {"round": 2, "creature": fight.a}


def test_passing_it_on_to_a_hidden_creature_leaves_no_gap(t, fight):
    fight.step(1)
    t.send("remove_creatures", creatures=[fight.a])
    assert (fight.turns["current"], fight.seen["current"]) == (fight.x, fight.b)
    fight.step(1)
    assert not t.table_heard


def test_next_back_next_onto_a_burning_horror_prompts_once_that_round(t, fight):
    t.send("add_status", targets=[fight.b], name="burning")
    fight.step(3)
    assert fight.turns["due"] == [{"status": "Burning", "dice": "1d6"}]
    assert "due" not in fight.seen
    t.send("status_damage", status="Burning", roll=4, **fight.now)
    fight.step(-1)
    fight.step(1)
    assert "due" not in fight.turns
    assert t.code("status_damage", status="Burning", **fight.now) == "conflict"
    fight.step(3)
    t.send("status_damage", status="Burning", skip=True, **fight.now)
    assert ("due" not in fight.turns, t[fight.b]["hp"]) == (True, 16)


def test_undoing_status_damage_offers_it_again(t, fight):
    t.send("add_status", targets=[fight.a], name="Bleeding")
    fight.step(1)
    t.undo(t.send("status_damage", status="Bleeding", **fight.now))
    assert (fight.turns["due"], t[fight.a]["hp"]) == ([{"status": "Bleeding", "dice": "1d4"}], 10)


@pytest.mark.parametrize(("bearer", "last_turn"), [("b", 6), ("x", 5)])
def test_a_status_lasts_its_turns_and_going_back_revives_it(t, fight, bearer, last_turn):
    bearer = getattr(fight, bearer)
    t.send("add_status", targets=[bearer], name="Stunned", rounds=2)
    fight.step(last_turn)
    assert t[bearer]["statuses"] == [{"name": "Stunned", "rounds": 1}]
    fight.step(1)
    assert "statuses" not in t[bearer]
    fight.step(-1)
    assert t[bearer]["statuses"] == [{"name": "Stunned", "rounds": 1}]


def test_antihealing_cancels_healing_until_it_is_removed(t):
    mara = t.hunter(hp=1)
    t.send("add_status", targets=[mara], name="ANTIHEALING")
    t.send("heal", targets=[mara], amount=5)
    assert t[mara]["hp"] == 1
    assert "Antihealing cancels it" in t.table_line["text"]
    t.send("remove_status", targets=[mara], name="antihealing")
    t.send("heal", targets=[mara], amount=5)
    assert t[mara]["hp"] == 6
