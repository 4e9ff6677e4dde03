"""Damage, healing and setting HP.

The table is told the amount announced. What a scale, or the HP that was left, made of it for an enemy is the
GM's alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from hitpool_rules import health, statuses, steps
from hitpool_rules.commands import ApproveHit, Damage, Heal, Rest, Result, SetHp, SetTempHp
from hitpool_rules.decide import hits, rolls
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Rolled
from hitpool_rules.state import Creature, Horror, Hunter, Monster, on_table

_SCALE_WORDS = {0.5: "Half", 2: "Double"}


def damage(draft: Draft, command: Damage) -> Result:
    targets = in_the_fight(draft, command.targets)
    source = draft.creature(command.source) if command.source else None
    scale = _checked_scale(command.scale, targets)
    amount, rolled = rolls.amount_of(draft, command.amount)
    hit = deal(draft, targets, amount, f"{amount} damage{rolls.working(rolled)}", scale, source, rolled)
    return Result(amount=amount, hit=hit, rolls=(rolled and rolled.faces) or None)


def approve_hit(draft: Draft, command: ApproveHit) -> None:
    hit = hits.waiting(draft, command.hit, "approval")
    targets = draft.creatures(hit.targets)
    scale = hit.scale if command.scale is None else _checked_scale(command.scale, targets)
    hits.answer(draft, hit)
    deal(draft, targets, hit.amount, f"Approved {hit.amount} damage", scale, hits.source_of(draft, hit))


def deal(
    draft: Draft,
    targets: Sequence[Creature],
    amount: int,
    what: str,
    scale: Mapping[str, float],
    source: Creature | None = None,
    rolled: Rolled | None = None,
) -> str | None:
    """Apply one announced amount, and return the hit that it leaves waiting, if any."""
    needs_approval = not draft.by_gm and draft.room.settings.player_damage == "approve"
    waiting: list[Horror | Monster] = []
    felled: list[Creature] = []
    for target in targets:
        if isinstance(target, Monster) or (needs_approval and isinstance(target, Horror)):
            waiting.append(target)
            continue
        hurt = draft.apply(target, steps.TakeDamage(health.scaled(amount, scale.get(target.id, 1))))
        if target.hp and not hurt.hp:
            felled.append(target)
    seen_source = source if source and on_table(source, draft.room) else None
    hit = hits.open_hit(draft, waiting, amount, scale, seen_source) if waiting and amount else None

    def line(told: Sequence[Creature], fallen: Sequence[Creature], scaled: list[Creature]) -> dict[str, Any]:
        text = f"{what} to {names(told)}"
        if hit:
            text += f", waiting for {hit.waiting_for}"
        text += _scaling(scaled, amount, scale)
        return {
            "text": f"{text}. Down: {names(fallen)}" if fallen else text,
            "about": told,
            "amount": amount,
            "scaled": {each.id: health.scaled(amount, scale[each.id]) for each in scaled} or None,
            "rolled": rolled,
            "waiting_for": hit and hit.waiting_for,
            "waiting": waiting if hit else None,
        }

    scaled = [target for target in targets if target.id in scale]
    draft.tell_gm(**line(targets, felled, scaled), source=source)
    if seen := draft.seen(targets):
        hunters: list[Creature] = [target for target in scaled if isinstance(target, Hunter)]
        draft.tell_table(**line(seen, draft.seen(felled), hunters), source=seen_source)
    return hit.id if hit else None


def _scaling(scaled: Sequence[Creature], amount: int, scale: Mapping[str, float]) -> str:
    """Such as ". Half: Mara takes 4"."""
    if not scaled:
        return ""
    text = ""
    for factor, word in _SCALE_WORDS.items():
        if group := [creature for creature in scaled if scale[creature.id] == factor]:
            verb = "takes" if len(group) == 1 else "take"
            text += f". {word}: {names(group)} {verb} {health.scaled(amount, factor)}"
    return text


def heal(draft: Draft, command: Heal) -> Result:
    targets = [_with_own_hp(target) for target in in_the_fight(draft, command.targets)]
    amount, rolled = rolls.amount_of(draft, command.amount)
    for target in targets:
        draft.apply(target, steps.TakeHealing(amount))

    def text(told: Sequence[Creature]) -> str:
        line = f"{amount} healing{rolls.working(rolled)} to {names(told)}"
        blocked = [creature for creature in told if statuses.find(creature.statuses, statuses.ANTIHEALING)]
        return f"{line}. Antihealing cancels it for {names(blocked)}" if blocked else line

    draft.tell_about(targets, text, amount=amount, rolled=rolled)
    return Result(amount=amount, rolls=(rolled and rolled.faces) or None)


def set_hp(draft: Draft, command: SetHp) -> None:
    creature = _with_own_hp(draft.creature(command.creature))
    if command.hp > creature.max_hp:
        raise Refusal(
            "rule", f"{creature.name}'s maximum is {creature.max_hp}. Raise that first to go higher.", "hp"
        )
    draft.apply(creature, steps.SetHp(command.hp))
    _tell_numbers(draft, creature, f"{creature.name} set to {command.hp} HP")


def set_temp_hp(draft: Draft, command: SetTempHp) -> None:
    creature = _with_own_hp(draft.creature(command.creature))
    draft.overwrite(creature, temp_hp=command.temp_hp)
    _tell_numbers(draft, creature, f"{creature.name} has {command.temp_hp} temporary HP")


def _tell_numbers(draft: Draft, creature: Hunter | Horror, text: str) -> None:
    (draft.tell_all if isinstance(creature, Hunter) else draft.tell_gm)(text, [creature])


def rest(draft: Draft, command: Rest) -> None:
    targets = [_with_own_hp(target) for target in in_the_fight(draft, command.targets or draft.room.party)]
    for target in targets:
        draft.apply(target, steps.Rest())
    draft.tell_gm(f"Full rest for {names(targets) or 'nobody'}", targets)
    if hunters := [target for target in targets if isinstance(target, Hunter)]:
        draft.tell_table(f"Full rest for {names(hunters)}", hunters)


def in_the_fight(draft: Draft, ids: Sequence[str]) -> list[Creature]:
    targets = list(map(draft.fighter, ids))
    for target in targets:
        if isinstance(target, Monster) and target.hidden:
            raise Refusal("rule", f"{target.name} is hidden, so it is not on the board. Reveal it first.")
        if isinstance(target, Monster) and target.sacrificed:
            raise Refusal("conflict", f"{target.name} has been sacrificed. Pick a monster that still stands.")
    return targets


def _with_own_hp(creature: Creature) -> Hunter | Horror:
    if isinstance(creature, Monster):
        raise Refusal("rule", f"{creature.name} has no HP of its own. Adjust the pool instead.")
    if not creature.max_hp:
        raise Refusal("conflict", f"{creature.name} has no HP yet. Allocate the budget first.")
    return creature


def _checked_scale(scale: Mapping[str, float] | None, targets: Sequence[Creature]) -> Mapping[str, float]:
    if scale and not scale.keys() <= {target.id for target in targets if not isinstance(target, Monster)}:
        raise Refusal("invalid", "Half or double applies only to targets that have their own HP.")
    return scale or {}
