"""Seeded fights in which the order is also changed by hand, turns are shared, and players end their own."""

import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest

from hitpool_rules.errors import Refusal
from tests.rules.test_turns_property import World, upset_the_order
from tests.support.fights import Fight
from tests.support.table import Table


def rearrange(rng, fight, names, others=None):
    """One of `names` moves, joins one of `others`, or leaves its group."""
    name, other = rng.choice(names), rng.choice(others or names)
    with suppress(Refusal):
        rng.choice(
            [
                lambda: fight.move(name, other),
                lambda: fight.move(name),
                *[lambda: fight.share(other, name)] * 3,
                lambda: fight.split(name),
            ]
        )()


def takers(fight):
    turns = fight.turns
    return turns.get("groups", {}).get(turns["current"], [turns["current"]]) if "current" in turns else []


@pytest.mark.parametrize("seed", [*range(12), 105, 118, 308])
def test_each_members_statuses_count_one_turn_a_round_whatever_happens_to_the_groups(seed):
    rng = random.Random(seed)
    fight = Fight(Table(seed), Amy=9, B=7, C=7, D=7, E=2, Wraith=4, hidden="Wraith")
    names, took_turns, dealt = list(fight.ids), defaultdict(set), Counter()
    for name in names:
        fight.t.send("add_status", targets=[fight[name]], name="Singed", damage="1", rounds=1000)
    for _ in range(120):
        roll = rng.random()
        if roll < 0.45:
            fight.step()
        elif roll < 0.55:
            with suppress(Refusal):
                fight.delay() if roll < 0.5 else fight.give(rng.choice(names))
        elif roll < 0.62:
            enemy = fight[rng.choice(names[1:])]
            fight.t.send("edit_creature", creature=enemy, hidden=not fight.t[enemy]["hidden"])
        else:
            rearrange(rng, fight, names)
        round = fight.turns["round"]
        took_turns[round].update(takers(fight))
        for due in fight.turns.get("due", ()):
            bearer = due.get("creature", fight.turns["current"])
            fight.t.send("status_damage", creature=bearer, status="Singed", round=round, skip=True)
            if bearer in takers(fight):
                dealt[bearer, round] += 1
            else:  # it has joined the turn that the table still sees
                took_turns[fight.seen["round"]].add(bearer)
                dealt[bearer, fight.seen["round"]] += 1
    last = max(took_turns)
    assert last > 5
    for name in names:
        assert all(
            fight[name] in took_turns[round] and dealt[fight[name], round] == 1 for round in range(1, last)
        )
        # While hidden creatures open a round, the last visible turn of the one before has not ended.
        assert last - 2 <= 1000 - fight.statuses(name)["Singed"] <= last


@pytest.mark.parametrize("seed", range(8))
def test_a_move_changes_only_the_movers_place_and_nobodys_turns_in_this_round(seed):
    rng = random.Random(seed)
    fight = Fight(Table(seed), Amy=7, B=7, C=7, D=7, E=2, Wraith=4, hidden="Wraith")
    fight.step(3)
    for _ in range(100):
        name, before = rng.sample(list(fight.ids), 2)
        before = rng.choice([before, before, None])
        was, wanted = fight.turns, [each for each in fight.order().split() if each != name]
        wanted.insert(wanted.index(before) if before else len(wanted), name)
        fight.move(name, before)
        assert fight.order().split() == wanted
        assert (fight.turns["current"], fight.turns["paces"]) == (was["current"], was["paces"])
        assert set(fight.turns["acted"]) == set(was["acted"])


class RearrangedWorld(World):
    def keep_secrets(self):
        super().keep_secrets()
        if self.hidden and self.private.random() < 0.5:
            self.secretly(rearrange, self.private, self.fight, self.hidden, self.hidden + self.names)

    def move_openly(self, name, before):
        """Where hidden creatures stand just ahead of that place, it may be one of them that is named."""
        order = [self.fight.name(id) for id in self.fight.turns["order"]]
        seen_groups = self.fight.seen.get("groups", {})
        holder = next(
            (id for id, group in seen_groups.items() if self.fight[before] in group), self.fight[before]
        )
        at = order.index(self.fight.name(holder))
        if self.fight[name] in seen_groups.get(holder, [holder]):
            return
        while at and order[at - 1] in self.hidden and self.private.random() < 0.7:
            at -= 1
        self.fight.move(name, order[at])

    def play(self):
        rng, fight = self.public, self.fight
        self.t.chance.reseed(0)
        self.t.send("set_settings", players_end_turns=True)
        for _ in range(100):
            self.keep_secrets()
            self.t.chance.reseed(rng.random())
            roll, name, other = rng.random(), rng.choice(self.names), rng.choice(self.names)
            if fight.seen.get("current") == fight["Amy"] and roll < 0.6:
                fight.end_own_turn()
            elif roll < 0.35:
                self.press_until_heard(1)
            elif roll < 0.42 and fight.seen["round"]:
                self.press_until_heard(-1)
            elif roll < 0.52:
                fight.status(name, "Prone", rng.randint(1, 2))
            elif roll < 0.64:
                self.move_openly(name, other)
            elif roll < 0.8:
                rearrange(rng, fight, self.names)
            else:
                upset_the_order(rng, fight, self.names, hidden=False)
        return self.heard


@pytest.mark.parametrize("seed", range(16))
def test_the_tables_list_is_as_it_would_be_with_nobody_hidden(seed):
    alone, haunted = RearrangedWorld(seed, secrets=False), RearrangedWorld(seed, secrets=True)
    for without, with_secrets in zip(alone.play(), haunted.play(), strict=True):
        assert without == with_secrets
    assert len(haunted.t.history) > len(alone.t.history) + 20
