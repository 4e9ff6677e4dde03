"""Dealing damage: reading it, rolling it once, and sending it to land, to wait, or to ask for saves."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hitpool_rules import damage_text
from hitpool_rules.commands import ApproveHit, Damage, Result
from hitpool_rules.damage_text import DamageText, NamedSave, TypedDice
from hitpool_rules.decide import asking, hits, rolls
from hitpool_rules.decide.combat import in_the_fight
from hitpool_rules.decide.landing import Landing, Overrides
from hitpool_rules.dice import Dice
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal, about_field
from hitpool_rules.game import formulas
from hitpool_rules.game.definition import Game
from hitpool_rules.game.prompts import Check, SaveKind
from hitpool_rules.game.words import capitalised
from hitpool_rules.life import is_in_squad
from hitpool_rules.log import Rolled
from hitpool_rules.numbers import numbers_of
from hitpool_rules.state import (
    Blow,
    Creature,
    DamagePart,
    Enemy,
    Horror,
    Hunter,
    Monster,
    Needs,
    Prompt,
    on_table,
)

_NO_OVERRIDES = Overrides()


def understood(command: Damage, game: Game) -> DamageText:
    """What the command says, whether in its fields or in the text of its amount."""
    if isinstance(command.amount, int):
        text = DamageText((TypedDice(Dice((), command.amount)),))
    else:
        with about_field("amount"):
            text = damage_text.read(command.amount, game)
    save = NamedSave(command.save.name, command.save.dc) if command.save else text.save
    # A save is against an effect that catches each target by itself, which is what an area is.
    area = text.area or command.area or save is not None
    return DamageText(text.parts, text.critical or command.critical, area, save)


def save_kind(command: Damage, save: NamedSave, game: Game) -> SaveKind:
    with about_field("save" if command.save else "amount"):
        key = damage_text.save_key(save.name, game)
    own = SaveKind("save", "" if save.name.casefold() == "save" else capitalised(save.name))
    return next((kind for kind in game.saves.kinds if kind.key == key), own)


def save_title(kind: SaveKind) -> str:
    return f"{kind.name} save" if kind.name else "Save"


def damage(draft: Draft, command: Damage) -> Result:
    targets = in_the_fight(draft, command.targets)
    source = draft.creature(command.source) if command.source else None
    overrides = checked_overrides(command.scale, command.ignore, targets)
    if parts := _plain_parts(command, draft.game):
        blow, rolled, save = Blow(parts, command.critical, command.area), None, None
    else:
        text = understood(command, draft.game)
        blow, rolled = rolls.blow_of(text.parts, draft.chance.roll)
        blow, save = replace(blow, critical=text.critical, area=text.area), text.save
    what = f"{blow.text} damage{rolls.working(rolled)}{', critical,' if blow.critical else ''}"
    saving, ending = [], ""
    if save:
        kind = save_kind(command, save, draft.game)
        saving = [target for target in targets if not isinstance(target, Monster)]
        for target in saving:
            _ask_for_save(draft, target, blow, kind, save.dc, overrides)
        against = "" if save.dc is None else f", DC {save.dc}"
        ending = f". {save_title(kind)}{against}" if saving else ""
    hit = deal(
        draft, targets, blow, what, overrides, source=source, rolled=rolled, saving=saving, ending=ending
    )
    return Result(amount=blow.amount, hit=hit, rolls=(rolled and rolled.faces) or None)


def _plain_parts(command: Damage, game: Game) -> tuple[DamagePart, ...] | None:
    """Most hits have no dice and no save, and need little reading."""
    if command.save:
        return None
    if isinstance(command.amount, int):
        return (DamagePart(command.amount),)
    return damage_text.plain_parts(command.amount, game)


def _ask_for_save(
    draft: Draft, target: Hunter | Horror, blow: Blow, kind: SaveKind, dc: int | None, overrides: Overrides
) -> None:
    rules = draft.game.saves
    prompt = Prompt(
        "",
        creature=target.id,
        topic="save",
        text=f"{save_title(kind)} against {blow.text} damage",
        needs=Needs(life="up" if is_in_squad(target) else None),
        check=Check(
            dice=None if dc is None else rules.dice, grading=rules.grading, roll_under=rules.roll_under
        ),
        bonus=formulas.evaluate(kind.bonus, numbers_of(target, draft.game)),
        dc=dc,
        outcomes=rules.outcomes,
        blow=blow,
        scale=overrides.scale.get(target.id, 1),
        ignore=tuple(overrides.ignore.get(target.id, ())),
    )
    asking.ask(draft, prompt, for_a_hit=True)


def approve_hit(draft: Draft, command: ApproveHit) -> None:
    hit = hits.waiting(draft, command.hit, "approval")
    targets = draft.creatures(hit.targets)
    overrides = checked_overrides(
        hit.scale if command.scale is None else command.scale, command.ignore, targets
    )
    blow = hit.blow or Blow((DamagePart(hit.amount),))
    hits.answer(draft, hit)
    deal(draft, targets, blow, f"Approved {blow.text} damage", overrides, source=hits.source_of(draft, hit))


def deal(
    draft: Draft,
    targets: Sequence[Creature],
    blow: Blow,
    what: str,
    overrides: Overrides = _NO_OVERRIDES,
    *,
    source: Creature | None = None,
    rolled: Rolled | None = None,
    saving: Sequence[Creature] = (),
    ending: str = "",
    secret: bool = False,
) -> str | None:
    """Apply one announced blow to all but those that are `saving`, and return the hit that it leaves waiting.

    If it is `secret`, the table is told only the amount, and only for the party.
    """
    needs_approval = not draft.by_gm and draft.room.settings.player_damage == "approve"
    amount, spared = blow.amount, saving and {creature.id for creature in saving}
    waiting: list[Enemy] = []
    struck: list[Hunter | Horror] = []
    for target in targets:
        if target.id in spared:
            continue
        if isinstance(target, Monster) or (needs_approval and isinstance(target, Horror)):
            waiting.append(target)
        else:
            struck.append(target)
    landing = Landing(draft, struck, blow, overrides)
    seen_source = source if source and on_table(source, draft.room) else None
    hit = hits.open_hit(draft, waiting, blow, overrides.scale, seen_source) if waiting and amount else None
    details: dict[str, Any] = {"amount": amount}
    if hit:
        ending = f", waiting for {hit.waiting_for}{ending}"
        details |= {"waiting_for": hit.waiting_for, "waiting": waiting}

    text = f"{what} to {names(targets)}{ending}{landing.explained(True)}"
    draft.tell_gm(text, targets, scaled=landing.amounts(True), rolled=rolled, source=source, **details)
    seen = draft.seen(targets)
    if secret:
        what, rolled, seen = f"{amount} damage", None, [each for each in seen if not isinstance(each, Horror)]
    if seen:
        text = f"{what} to {names(seen)}{ending}{landing.explained(False)}"
        draft.tell_table(
            text, seen, scaled=landing.amounts(False), rolled=rolled, source=seen_source, **details
        )
    landing.tell_the_rest(secret)
    if secret and draft.table_line:
        draft.table_line["kind"] = "damage"
    return hit.id if hit else None


def checked_overrides(
    scale: Mapping[str, float] | None,
    ignore: Mapping[str, Collection[str]] | None,
    targets: Sequence[Creature],
) -> Overrides:
    if not scale and not ignore:
        return _NO_OVERRIDES
    with_own_hp = {target.id for target in targets if not isinstance(target, Monster)}
    if scale and not scale.keys() <= with_own_hp:
        raise Refusal("invalid", "Half or double applies only to targets that have their own HP.")
    if ignore and not ignore.keys() <= with_own_hp:
        raise Refusal("invalid", "Only a target's own defences can be switched off.", "ignore")
    return Overrides(scale or {}, ignore or {})
