"""Changes whose result depends on what the entity is like at the time, such as damage or a payment.

A decider applies a step through its draft, which records it with the action. When an earlier action is
undone, the step is applied again to what the entity would have been. So each rule stands here once, for play
and for undo alike. A step holds the amounts that were recorded, rolls no dice, and sees only its own entity.
"""

from hitpool_rules.steps.base import Overwrite, Require, Step
from hitpool_rules.steps.durations import AddStatus, AnswerDamage, CountTurn, LeaveFight, RemoveStatus
from hitpool_rules.steps.pool import AdjustPool, DropTargets, Pay, RememberPool
from hitpool_rules.steps.vitals import (
    GainLevel,
    MoveHp,
    RerollDie,
    Rest,
    SetDurability,
    SetHp,
    SetMaximum,
    TakeDamage,
    TakeHealing,
)

AnyStep = (
    Overwrite | Require
    | TakeDamage | TakeHealing | MoveHp | SetHp | Rest | SetMaximum | GainLevel | RerollDie | SetDurability
    | AddStatus | RemoveStatus | CountTurn | AnswerDamage | LeaveFight
    | AdjustPool | Pay | RememberPool | DropTargets
)  # fmt: skip

__all__ = [
    "AddStatus",
    "AdjustPool",
    "AnswerDamage",
    "AnyStep",
    "CountTurn",
    "DropTargets",
    "GainLevel",
    "LeaveFight",
    "MoveHp",
    "Overwrite",
    "Pay",
    "RememberPool",
    "RemoveStatus",
    "Require",
    "RerollDie",
    "Rest",
    "SetDurability",
    "SetHp",
    "SetMaximum",
    "Step",
    "TakeDamage",
    "TakeHealing",
]
