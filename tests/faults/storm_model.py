"""What a room must hold after the commands that were acknowledged. It uses none of the server's code.

Nobody's HP comes near 0 and nobody is healed, so hits add up in any order. Only the commands about one hit
depend on each other: its answers, its undos and its redos. Those are never in flight together, so the model
is exact without knowing how the server interleaved its senders.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

FULL_HP = 1_000_000


@dataclass(frozen=True)
class Undoable:
    """An action that an undo may name."""

    action: str
    sender: str


@dataclass(frozen=True)
class Hit:
    """A damage command, or a batch of them, with all that has followed from it."""

    dealt: dict[str, int]
    """By creature, the damage that landed at once."""
    saves: dict[str, int]
    """By creature, the damage that it was asked to save against."""
    answered: dict[str, int] = field(default_factory=dict)
    """By creature, what it took after its save."""
    stands: bool = True
    undo_by: Undoable | None = None
    """What to name to undo all of it: the hit itself, or its last redo."""
    last_change: "tuple[Undoable, Hit] | None" = None
    """Its last answer, undo or redo, and the hit as it was before that."""
    prompt_ids: dict[str, str] = field(default_factory=dict)
    """By creature. They are the server's, and serve only to address the answers."""

    @property
    def damage(self):
        return Counter(self.dealt) + Counter(self.answered) if self.stands else Counter()

    @property
    def unanswered(self):
        return [creature for creature in self.saves if self.stands and creature not in self.answered]

    def after_answers(self, choices, action):
        """A success halves the damage, rounded down."""
        taken = {id: self.saves[id] // (2 if choice == "success" else 1) for id, choice in choices.items()}
        return replace(self, answered=self.answered | taken, last_change=(action, self))

    def after_undo(self, action):
        """Its answers go with it, and come back with a redo."""
        return replace(self, stands=False, last_change=(action, self))

    def after_undo_of_last_change(self, action):
        _, before = self.last_change
        is_redo_of_all = before.stands and not self.stands
        return replace(before, undo_by=action if is_redo_of_all else self.undo_by, last_change=(action, self))


@dataclass
class Model:
    creatures: list[str]
    hits: dict[str, Hit] = field(default_factory=dict)
    """By the action that dealt each, those that may still change."""
    undoable: set[str] = field(default_factory=set)
    """Those of `hits` since the last `settle`."""
    settled_damage: Counter = field(default_factory=Counter)

    def add(self, hit, action):
        self.hits[action.action] = replace(hit, undo_by=action)
        self.undoable.add(action.action)

    def settle(self):
        """No hit so far will be undone. Only those with a save to answer are kept."""
        for hit in self.hits.values():
            if not hit.unanswered:
                self.settled_damage += hit.damage
        self.hits = {action: hit for action, hit in self.hits.items() if hit.unanswered}
        self.undoable = set()

    def copy(self):
        return Model(self.creatures, dict(self.hits), set(self.undoable), Counter(self.settled_damage))

    def hp(self):
        damage = sum((hit.damage for hit in self.hits.values()), self.settled_damage)
        return {creature: FULL_HP - damage[creature] for creature in self.creatures}

    def open_prompts(self):
        """Each as (the action that raised it, its creature), sorted."""
        return sorted((action, creature) for action, hit in self.hits.items() for creature in hit.unanswered)
