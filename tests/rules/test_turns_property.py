"""Seeded fights in which anything may happen to the order, checked against what turns promise."""

import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest

from hitpool_rules.errors import Refusal
from tests.support.fights import Fight
from tests.support.table import Table


def upset_the_order(rng, fight, names, hidden=None):
    """One random change to one of these creatures, or a newcomer, who is added to `names`."""
    t, name = fight.t, rng.choice(names)
    id, pace, new_name = fight[name], rng.randint(1, 12), f"N{rng.randrange(10**9)}"
    choice = rng.choice(["pace", "pace", "add", "remove", "fell", "heal", "hide"])
    is_hidden = rng.random() < 0.3 if hidden is None else hidden
    with suppress(Refusal):  # a Hunter can't be hidden
        if choice == "pace":
            fight.set_pace(name, pace)
        elif choice == "add" and len(names) < 7:
            fight.add(new_name, pace, hidden=is_hidden)
            names.append(new_name)
        elif choice == "remove" and name != names[0]:
            t.send("remove_creatures", creatures=[id])
            names.remove(name)
        elif choice in ("fell", "heal"):
            t.send("damage" if choice == "fell" else "heal", targets=[id], amount=99)
        elif choice == "hide" and hidden is None:
            t.send("edit_creature", creature=id, hidden=not t[id].get("hidden"))


def can_act(fight):
    creatures = fight.t.gm["creatures"]
    return {id for id in fight.turns["order"] if creatures[id]["kind"] == "hunter" or creatures[id]["hp"]}


@pytest.mark.parametrize("seed", range(12))
def test_everybody_who_can_act_does_so_once_a_round(seed):
    rng = random.Random(seed)
    fight = Fight(Table(seed), Amy=9, B=7, C=7, Wraith=4, hidden="Wraith")
    names, acted = list(fight.ids), defaultdict(list)
    able_throughout = defaultdict(lambda: can_act(fight))
    able_throughout[1] = can_act(fight)
    for _ in range(120):
        before, roll = fight.now, rng.random()
        if roll < 0.5:
            fight.step()
        elif roll < 0.58:
            with suppress(Refusal):
                fight.delay()
                acted[before["round"]].remove(before["creature"])
        elif roll < 0.66:
            with suppress(Refusal):
                fight.give(rng.choice(names))
        else:
            upset_the_order(rng, fight, names)
        now = fight.now
        if now != before:
            acted[now["round"]].append(now["creature"])
        # The table's round can be one apart from the GM's. Either one's beginning begins the round.
        for round in (now["round"], fight.seen["round"]):
            able_throughout[max(round, 1)] &= can_act(fight)
    assert max(acted) > 5
    for round in range(1, max(acted) - 1):
        assert max(Counter(acted[round]).values()) == 1
        assert able_throughout[round] <= set(acted[round])


@pytest.mark.parametrize("seed", range(12))
def test_next_goes_to_the_highest_who_has_not_acted_and_a_newcomer_above_the_place_waits(seed):
    rng = random.Random(seed)
    fight = Fight(Table(seed), Amy=9, B=7, C=7, D=4)
    names, round, done, place = list(fight.ids), 1, set(), None
    for _ in range(120):
        before, was_there = fight.now, set(fight.turns["order"])
        if rng.random() < 0.5:
            fight.step()
        else:
            upset_the_order(rng, fight, names, hidden=False)
        paces, able = fight.turns["paces"], can_act(fight)
        done |= {id for id in paces.keys() - was_there if place is not None and paces[id] > place}
        if fight.now != before:
            if able <= done:
                round, done = round + 1, set()
            highest = next(id for id in fight.turns["order"] if id in able - done)
            assert fight.now == {"round": round, "creature": highest}
            done.add(highest)
            place = paces[highest]


@pytest.mark.parametrize("seed", range(12))
def test_a_status_falls_due_as_many_times_as_it_has_rounds(seed):
    rng = random.Random(seed)
    fight = Fight(Table(seed), Amy=9, Bo=3, C=7, Wraith=4, hidden="Wraith")
    names, still_due = list(fight.ids), {"Amy": 0, "Bo": 0}
    names.remove("Bo")  # so that both Hunters stay
    for _ in range(150):
        roll, bearer = rng.random(), rng.choice(["Amy", "Bo"])
        if roll < 0.5:
            fight.step()
        elif roll < 0.6:
            with suppress(Refusal):
                fight.delay() if roll < 0.55 else fight.give(rng.choice(names))
        elif roll < 0.8 and not fight.statuses(bearer):
            assert still_due[bearer] == 0
            still_due[bearer] = rng.randint(1, 3)
            fight.status(bearer, "Burning", still_due[bearer])
        else:
            upset_the_order(rng, fight, names)
        if "due" in fight.turns:
            fight.t.send("status_damage", status="Burning", **fight.now)
            still_due[fight.name(fight.now["creature"])] -= 1
        assert min(still_due.values()) >= 0


@pytest.mark.parametrize("seed", range(12))
def test_going_back_retraces_each_turn_with_the_statuses_that_it_had(seed):
    rng = random.Random(seed)
    fight = Fight(Table(seed), Amy=9, B=7, C=7, Wraith=4, hidden="Wraith")
    for name in fight.ids:
        fight.status(name, "Prone", rng.randint(1, 6))
    taken = []
    for _ in range(40):
        name = rng.choice(list(fight.ids))
        fight.set_pace(name, rng.randint(1, 12))
        fight.t.send(rng.choice(["damage", "heal", "heal"]), targets=[fight[name]], amount=99)
        moment = fight.turn, [fight.statuses(name) for name in fight.ids]
        with suppress(Refusal):
            rng.choice([fight.step, fight.step, fight.delay, lambda name=name: fight.give(name)])()
            taken.append(moment)
    for moment in reversed(taken):
        fight.step(-1)
        assert (fight.turn, [fight.statuses(name) for name in fight.ids]) == moment


class World:
    """Plays a seeded public game. With `secrets`, hidden creatures come, go and take turns in between."""

    def __init__(self, seed, secrets):
        self.public, self.private = random.Random(seed), random.Random(f"secret {seed}")
        self.t = Table(seed)
        self.fight = Fight(self.t, Amy=9, B=7, C=7, D=4)
        self.names, self.hidden, self.heard = list(self.fight.ids), [], []
        self.listen()
        if secrets:
            self.secretly(self.fight.add, "Wraith", 13, True)
            self.hidden.append("Wraith")

    def listen(self):
        apply = self.t.apply

        def apply_and_listen(change):
            done = apply(change)
            if self.t.table_heard:
                # An action's id is random, so it tells nothing.
                self.heard.append((self.t.table_changes, (self.t.table_line or {}) | {"id": None}))
            return done

        self.t.apply = apply_and_listen

    def secretly(self, move, *arguments):
        self.t.chance.reseed(self.private.random())
        move(*arguments)

    def keep_secrets(self):
        """Stops anywhere among the hidden turns, so that public moves meet every one of them."""
        for _ in range(self.private.randrange(3) if self.hidden else 0):
            turns = self.fight.turns
            following = self.fight.name(turns.get("coming", [None])[0])
            if following in self.hidden and self.private.random() < 0.6 and self.is_next(following):
                self.secretly(self.fight.step)
            elif self.fight.name(turns.get("current")) not in self.hidden[1:]:
                self.secretly(upset_the_order, self.private, self.fight, self.hidden, True)

    def is_next(self, name):
        """The list of those to come leaves out whoever has the turn, who may be next themselves."""
        self.fight.step()
        heard, is_next = self.t.table_heard, self.fight.now["creature"] == self.fight[name]
        self.t.undo({"action": self.t.gm_line["id"]})
        if heard:
            del self.heard[-2:]
        return is_next

    def press_until_heard(self, count):
        before = len(self.heard)
        while len(self.heard) == before:
            self.fight.step(count)

    def play(self):
        rng, fight = self.public, self.fight
        for _ in range(100):
            self.keep_secrets()
            self.t.chance.reseed(rng.random())
            roll, name = rng.random(), rng.choice(self.names)
            if roll < 0.4:
                self.press_until_heard(1)
            elif roll < 0.5 and fight.seen["round"]:
                self.press_until_heard(-1)
            elif roll < 0.65:
                fight.status(name, "Prone", rng.randint(1, 2))
            else:
                upset_the_order(rng, fight, self.names, hidden=False)
        return self.heard


@pytest.mark.parametrize("seed", range(16))
def test_the_tables_turns_go_as_they_would_with_nobody_hidden(seed):
    alone, haunted = World(seed, secrets=False), World(seed, secrets=True)
    for without, with_secrets in zip(alone.play(), haunted.play(), strict=True):
        assert without == with_secrets
    assert len(haunted.t.history) > len(alone.t.history) + 20
