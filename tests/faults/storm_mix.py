"""Picks a sender's next command. The model must allow it, so any refusal but a full Redis's is a failure."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tests.faults.storm_model import Hit, Undoable

KINDS = ("hit", "save", "batch", "answer", "undo", "redo")
PROMPTS_PER_CREATURE = 20  # past the protocol's limit, the oldest would lapse


@dataclass(frozen=True)
class Sender:
    member: str
    is_gm: bool
    creatures: list[str]
    """Those that it may hit and answer for."""

    def may_undo(self, action):
        return self.is_gm or action.sender == self.member


@dataclass(frozen=True, eq=False)
class Plan:
    kind: str
    command: dict
    line: dict
    """What the log must say of it."""
    new_hit: Hit | None = None
    changes: str | None = None
    """If it is no new hit, the action of the hit that it changes."""
    changed: Callable[[Undoable], Hit] | None = None
    """Gives that hit as it is once this command is acknowledged."""

    @property
    def type(self):
        return self.command["type"]

    @property
    def fields(self):
        return {name: value for name, value in self.command.items() if name != "type"}


class Mix:
    def __init__(self, rng):
        self.rng = rng
        self.in_flight = []

    def pick(self, model, sender):
        """Remove the plan from `in_flight` once it has its answer."""
        busy = {plan.changes for plan in self.in_flight}
        hits = {action: hit for action, hit in model.hits.items() if action not in busy}
        recent = {action: hit for action, hit in hits.items() if action in model.undoable}
        may_save = self._with_room_for_a_prompt(model)
        options = [
            partial(self.new_hit, sender, parts=1),
            partial(self.new_hit, sender, parts=1, may_save=may_save),
            partial(self.new_hit, sender, parts=3, may_save=may_save),
            partial(self._answer, sender, hits),
            partial(self._undo, sender, recent),
            partial(self._undo_last_change, sender, recent),
        ]
        (option,) = self.rng.choices(options, weights=[8, 4, 3, 7, 1, 2])
        self.in_flight.append(option() or self.new_hit(sender, parts=1))
        return self.in_flight[-1]

    def _with_room_for_a_prompt(self, model):
        """Answered saves count too, since an undo may ask them again."""
        hits = [*model.hits.values(), *(plan.new_hit for plan in self.in_flight if plan.new_hit)]
        asked = Counter(creature for hit in hits for creature in hit.saves)
        return [creature for creature in model.creatures if asked[creature] < PROMPTS_PER_CREATURE]

    def new_hit(self, sender, parts, may_save=()):
        """Its first part asks for saves, if any of the sender's creatures may be asked."""
        dealt, saves, commands, lines = Counter(), {}, [], []
        for part in range(parts):
            savers = [creature for creature in sender.creatures if creature in may_save and part == 0]
            targets, amount = self._some(savers or sender.creatures), self.rng.randint(1, 9)
            commands.append({"type": "damage", "targets": targets, "amount": amount})
            lines.append({"kind": "damage", "targets": targets, "amount": amount})
            if savers:
                commands[-1]["save"] = {"name": "dex", "dc": 12}
                saves = dict.fromkeys(targets, amount)
            else:
                dealt.update(dict.fromkeys(targets, amount))
        kind = "batch" if parts > 1 else "save" if saves else "hit"
        return Plan(kind, *_as_one(commands, lines), new_hit=Hit(dealt, saves))

    def _answer(self, sender, hits):
        """To a save that anybody asked for. Several of one hit's go as a batch."""
        waiting = {
            action: creatures
            for action, hit in hits.items()
            if (creatures := [id for id in hit.unanswered if id in sender.creatures])
        }
        if not waiting:
            return None
        action = self.rng.choice(list(waiting))
        hit = hits[action]
        choices = {id: self.rng.choice(["success", "failure"]) for id in self._some(waiting[action])}
        commands = [
            {"type": "answer_prompt", "prompt": hit.prompt_ids[id], "choice": choice}
            for id, choice in choices.items()
        ]
        lines = [{"kind": "answer_prompt", "targets": [id], "amount": hit.saves[id]} for id in choices]
        changed = partial(hit.after_answers, choices)
        return Plan("answer", *_as_one(commands, lines), changes=action, changed=changed)

    def _undo(self, sender, hits):
        standing = [action for action, hit in hits.items() if hit.stands and sender.may_undo(hit.undo_by)]
        if not standing:
            return None
        action = self.rng.choice(standing)
        hit = hits[action]
        return Plan("undo", *_undoing(hit.undo_by), changes=action, changed=hit.after_undo)

    def _undo_last_change(self, sender, hits):
        """This takes back an answer or a redo, or redoes whatever was undone."""
        changed = [id for id, hit in hits.items() if hit.last_change and sender.may_undo(hit.last_change[0])]
        if not changed:
            return None
        action = self.rng.choice(changed)
        hit = hits[action]
        last, before = hit.last_change
        kind = "redo" if not hit.stands or len(before.answered) > len(hit.answered) else "undo"
        return Plan(kind, *_undoing(last), changes=action, changed=hit.after_undo_of_last_change)

    def _some(self, creatures):
        return self.rng.sample(creatures, min(len(creatures), self.rng.randint(1, 2)))


def _as_one(commands, lines):
    if len(commands) == 1:
        return commands[0], lines[0]
    return {"type": "batch", "commands": commands}, {"kind": "batch", "parts": lines}


def _undoing(named):
    return {"type": "undo", "action": named.action}, {"kind": "undo", "undoes": named.action}
