"""Damage, healing and setting HP.

The table is told the amount announced. What a scale, or the HP that was left, made of it is the GM's alone.
"""

from collections.abc import Mapping, Sequence

from hitpool_rules import dice, health, statuses
from hitpool_rules.commands import ApproveHit, Damage, Heal, Rest, Result, SetHp, SetTempHp
from hitpool_rules.decide import hits
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Being, Creature, Hit, Horror, Hunter, Monster, on_table


def damage(draft: Draft, command: Damage) -> Result:
    targets = in_the_fight(draft, command.targets)
    source = draft.creature(command.source) if command.source else None
    scale = _checked_scale(command.scale, targets)
    roll, working = _roll(draft, command.amount)
    hit = deal(draft, targets, roll.total, f"{roll.total} damage{working}", scale, source)
    return Result(amount=roll.total, hit=hit, rolls=roll.faces or None)


def approve_hit(draft: Draft, command: ApproveHit) -> None:
    hit = hits.waiting(draft, command.hit, "approval")
    targets = draft.creatures(hit.targets)
    scale = hit.scale if command.scale is None else _checked_scale(command.scale, targets)
    source = draft.get(hit.source or "")
    hits.close(draft, hit)
    deal(
        draft,
        targets,
        hit.amount,
        f"Approved {hit.amount} damage",
        scale,
        source if isinstance(source, Being) else None,
    )


def deal(
    draft: Draft,
    targets: Sequence[Creature],
    amount: int,
    what: str,
    scale: Mapping[str, float],
    source: Creature | None = None,
) -> str | None:
    """Apply one announced amount, and return the hit that it leaves waiting, if any."""
    room = draft.room
    needs_approval = not draft.by_gm and room.settings.player_damage == "approve"
    waiting: list[Horror | Monster] = []
    felled: list[Creature] = []
    for target in targets:
        if isinstance(target, Monster) or (needs_approval and isinstance(target, Horror)):
            waiting.append(target)
            continue
        hp, temp_hp = health.damage(target.hp, target.temp_hp, health.scaled(amount, scale.get(target.id, 1)))
        draft.shift(target, hp, temp_hp)
        if target.hp and not hp:
            felled.append(target)
    seen_source = source.id if source and on_table(source, room) else None
    hit = hits.open_hit(draft, waiting, amount, scale, seen_source) if waiting and amount else None

    details = {"amount": amount, "waiting_for": hit and hit.waiting_for}
    text = _hit_text(what, targets, felled, hit)
    draft.tell_gm(text + _scaling(targets, scale), targets, source=source and source.id, **details)
    if seen := draft.seen(targets):
        if len(seen) < len(targets):
            text = _hit_text(what, seen, draft.seen(felled), hit)
        draft.tell_table(text, seen, source=seen_source, **details)
    return hit.id if hit else None


def _hit_text(what: str, targets: Sequence[Creature], felled: Sequence[Creature], hit: Hit | None) -> str:
    text = f"{what} to {names(targets)}"
    if hit:
        text += f", waiting for {hit.waiting_for}"
    return f"{text}. Down: {names(felled)}" if felled else text


def _scaling(targets: Sequence[Creature], scale: Mapping[str, float]) -> str:
    if not scale:
        return ""
    groups = (("Half", 0.5), ("Double", 2))
    scaled = {word: [t for t in targets if scale.get(t.id) == factor] for word, factor in groups}
    return "".join(f". {word}: {names(group)}" for word, group in scaled.items() if group)


def heal(draft: Draft, command: Heal) -> Result:
    targets = [_with_own_hp(target) for target in in_the_fight(draft, command.targets)]
    roll, working = _roll(draft, command.amount)
    for target in targets:
        gain = 0 if _antihealing(target) else roll.total
        draft.shift(target, health.clamp(target.hp + gain, target.max_hp), target.temp_hp)

    def text(told: Sequence[Creature]) -> str:
        line = f"{roll.total} healing{working} to {names(told)}"
        blocked = [creature for creature in told if _antihealing(creature)]
        return f"{line}. Antihealing cancels it for {names(blocked)}" if blocked else line

    draft.tell_about(targets, text, amount=roll.total)
    return Result(amount=roll.total, rolls=roll.faces or None)


def _antihealing(creature: Creature) -> bool:
    return any(status.name == statuses.ANTIHEALING for status in statuses.active(creature.statuses))


def set_hp(draft: Draft, command: SetHp) -> None:
    creature = _with_own_hp(draft.creature(command.creature))
    if command.hp > creature.max_hp:
        raise Refusal(
            "rule", f"{creature.name}'s maximum is {creature.max_hp}. Raise that first to go higher."
        )
    draft.edit(creature, hp=command.hp, last_set=draft.action)
    _tell_numbers(draft, creature, f"{creature.name} set to {command.hp} HP")


def set_temp_hp(draft: Draft, command: SetTempHp) -> None:
    creature = _with_own_hp(draft.creature(command.creature))
    draft.edit(creature, temp_hp=command.temp_hp, last_set=draft.action)
    _tell_numbers(draft, creature, f"{creature.name} has {command.temp_hp} temporary HP")


def _tell_numbers(draft: Draft, creature: Hunter | Horror, text: str) -> None:
    (draft.tell_all if isinstance(creature, Hunter) else draft.tell_gm)(text, [creature])


def rest(draft: Draft, command: Rest) -> None:
    targets = [_with_own_hp(target) for target in in_the_fight(draft, command.targets or draft.room.party)]
    for target in targets:
        draft.edit(target, hp=target.max_hp, last_set=draft.action)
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


def _roll(draft: Draft, amount: int | str) -> tuple[dice.Roll, str]:
    """The amount, and its working to show beside it."""
    if isinstance(amount, int):
        return dice.Roll(amount), ""
    roll = dice.parse(amount).roll(draft.chance.roll)
    return roll, f" ({''.join(amount.lower().split())} {list(roll.faces)})" if roll.faces else ""
