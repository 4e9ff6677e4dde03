"""Which actions of a log still stand, and what each one's change in HP has come to."""

from collections.abc import Iterable

from hitpool_rules.log import Line


def undone_in(log: Iterable[Line]) -> set[str]:
    """The actions that no longer stand. An undo that has itself been undone is among them."""
    undone: set[str] = set()
    for line in log:
        if line.undoes:
            undone.add(line.undoes)
            undone.update(line.undone or ())
            undone.difference_update(line.redone or ())
    return undone


class HpChanges:
    """Follows a GM's log, oldest line first, keeping each action's change in HP as undos revise it."""

    def __init__(self, log: Iterable[Line] = ()) -> None:
        self._by_action: dict[str, dict[str, int]] = {}
        self._undone: set[str] = set()
        for line in log:
            self.add(line)

    def add(self, line: Line) -> None:
        if not line.undoes:
            self._by_action[line.id] = line.applied or {}
            return
        self._undone.update(line.undone or ())
        self._undone.difference_update(line.redone or ())
        for action, changes in (line.revised or {}).items():
            self._by_action[action] = self._by_action.get(action, {}) | changes

    def last_known(self, action: str) -> dict[str, int]:
        """By creature, what the action did when it last stood."""
        return self._by_action.get(action, {})

    def of(self, action: str) -> dict[str, int]:
        """By creature, what the action does now: nothing, if it is undone or is itself an undo."""
        return {} if action in self._undone else self.last_known(action)
