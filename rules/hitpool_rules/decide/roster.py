"""The names and classes of one encounter's enemies, for a decider that adds more."""

from collections import defaultdict
from collections.abc import Sequence

from hitpool_rules.draft import Draft
from hitpool_rules.numbering import NamesInUse
from hitpool_rules.state import Creature, Enemy, Monster


class Roster:
    """Making one reads the whole encounter, so a decider that adds many times keeps it for all of them.

    It stays true as long as the enemies change only through `admit`.
    """

    def __init__(self, draft: Draft, encounter: str) -> None:
        self._draft = draft
        self.encounter = encounter
        self._all, self._visible = NamesInUse(), NamesInUse()
        self._hidden: dict[str, list[str]] = defaultdict(list)
        """Their ids, by name in lower case."""
        self._monsters: dict[str, list[Monster]] = defaultdict(list)
        """By class, in lower case."""
        for enemy in draft.enemies(draft.encounter(encounter)):
            self._add(enemy)

    def names_for(self, name: str, count: int, hidden: bool) -> list[str]:
        """The visible are numbered among the visible, or a "Spy 2" would tell the table of a hidden Spy."""
        return (self._all if hidden else self._visible).numbered(name, count)

    def of_class(self, name: str) -> Sequence[Monster]:
        """The oldest first."""
        return self._monsters.get(name.casefold(), ())

    def admit(self, newcomers: Sequence[Enemy]) -> list[Creature]:
        """A hidden enemy whose name a newcomer has taken moves on to the next number. Those are returned."""
        namesakes = [id for new in newcomers for id in self._hidden.pop(new.name.casefold(), ())]
        for enemy in newcomers:
            self._add(enemy)
        renumbered = []
        for creature in self._draft.creatures(namesakes):
            (name,) = self._all.numbered(creature.name, 1)
            renumbered.append(self._draft.edit(creature, name=name))
            self._add_name(name, creature.id, hidden=True)
        return renumbered

    def _add(self, enemy: Enemy) -> None:
        self._add_name(enemy.name, enemy.id, enemy.hidden)
        if isinstance(enemy, Monster):
            self._monsters[enemy.monster_class.casefold()].append(enemy)

    def _add_name(self, name: str, id: str, hidden: bool) -> None:
        self._all.add(name)
        if hidden:
            self._hidden[name.casefold()].append(id)
        else:
            self._visible.add(name)
