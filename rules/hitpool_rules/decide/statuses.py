"""Giving creatures statuses, and taking them away."""

from msgspec.structs import replace

from hitpool_rules import damage_text, status_text, statuses, steps
from hitpool_rules.commands import AddStatus, NextTurnOf, RemoveStatus
from hitpool_rules.decide import news
from hitpool_rules.decide.combat import require_not_a_row
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal, about_field
from hitpool_rules.game.definition import Game
from hitpool_rules.state import Creature, on_table
from hitpool_rules.statuses import Status, Until


def add_status(draft: Draft, command: AddStatus) -> None:
    game, targets = draft.game, draft.creatures(command.targets)
    for target in targets:
        require_not_a_row(draft, target)
    status = _status(draft, command)
    rule = game.status_rule(status.name)
    worse = [each for each in targets if rule and rule.name_by_type and _has_worse(draft, each, status)]
    if len(worse) == len(targets):
        raise Refusal(
            "rule", f"{names(worse)} already has worse {status.name}, and the higher stays.", "damage"
        )
    spared = {creature.id for creature in worse}
    targets = [target for target in targets if target.id not in spared]
    for target in targets:
        draft.apply(target, steps.AddStatus(status, keep_hidden=not draft.by_gm))
    secretly = ", in secret" if status.hidden else ""
    draft.tell_gm(f"{_described(draft, status, for_gm=True)}{secretly}: {names(targets)}", targets)
    if not status.hidden and (seen := draft.seen(targets)):
        draft.tell_table(f"{_described(draft, status, for_gm=False)}: {names(seen)}", seen)
    if caution := status_text.caution(status.name, game):
        draft.add_for_gm(caution)
        if not draft.by_gm:
            draft.add_for_table(caution)
    news.tell(draft, but_status=status.name)


def _status(draft: Draft, command: AddStatus) -> Status:
    game = draft.game
    typed = status_text.read(command.name, game)
    name, rule, value = typed.name, game.status_rule(typed.name), command.value or typed.value
    if rule and rule.valued:
        value = value or 1
        if rule.max and value > rule.max:
            raise Refusal("rule", f"{name} goes no higher than {rule.max}.", "value")
    if command.save_ends and game.turns.ending_check is None:
        raise Refusal("rule", f"{game.name} has no save that ends a status. Leave it out.", "save_ends")
    with about_field("damage"):
        name, damage = _name_and_damage(name, command.damage or typed.damage, game)
    return Status(
        name,
        command.rounds,
        draft.action,
        value=value,
        hidden=command.hidden,
        damage=damage,
        until=_until(draft, command.until) if command.until else None,
        save_ends=command.save_ends or typed.save_ends,
    )


def _name_and_damage(name: str, damage: str | None, game: Game) -> tuple[str, str | None]:
    """Where a status is named by its type, either of the two may give that type."""
    parts = damage_text.read_amount(damage, game) if damage else ()
    rule = game.status_rule(name)
    if not (by_type := status_text.names_by_type(rule, game) if rule else {}):
        return name, damage_text.spelled(parts) or None
    named = next((type for type, each in by_type.items() if each == name), None)
    type = (parts[0].type or named) if len(parts) == 1 else None
    if type not in by_type:
        raise Refusal("invalid", f"{name} needs its damage, of one type, such as 1d6 {next(iter(by_type))}.")
    return by_type[type], damage_text.spelled([replace(parts[0], type=type)])


def _until(draft: Draft, until: NextTurnOf) -> Until:
    with about_field("until"):
        creature = draft.with_squad(draft.creature(until.creature))[0]
    return Until(creature.id, until.at, secret=not on_table(creature, draft.room))


def _has_worse(draft: Draft, creature: Creature, new: Status) -> bool:
    def average(status: Status) -> int:
        return sum(
            sum(part.dice.bounds) for part in damage_text.read_stored(status.damage or "0", draft.game)
        )

    old = statuses.find([each for each in creature.statuses if each.hidden == new.hidden], new.name)
    return old is not None and average(old) > average(new)


def _described(draft: Draft, status: Status, for_gm: bool) -> str:
    text = status.label + (f" ({status.damage})" if status.damage else "")
    if status.rounds:
        text += f" for {status.rounds} round{'s' * (status.rounds > 1)}"
    if status.until and (for_gm or not status.until.secret):
        moment = "start" if status.until.at == "turn_start" else "end"
        text += f" until the {moment} of {draft.creature(status.until.creature).name}'s next turn"
    return f"{text}, save ends" if status.save_ends else text


def remove_status(draft: Draft, command: RemoveStatus) -> None:
    targets = draft.creatures(command.targets)
    known = statuses.active if draft.by_gm else statuses.known_to_table
    # A label from another game may read as one of this game's statuses, so the name as given comes first.
    as_given = (statuses.find(known(target.statuses), command.name) for target in targets)
    name = next(
        (status.name for status in as_given if status), status_text.read(command.name, draft.game).name
    )
    freed = [target for target in targets if statuses.find(known(target.statuses), name)]
    if not freed:
        raise Refusal("conflict", f"{name} is already gone from {names(targets)}.")
    for target in freed:
        draft.apply(target, steps.RemoveStatus(name, keep_hidden=not draft.by_gm))
    draft.tell_gm(f"No longer {name}: {names(freed)}", freed)
    visibly = [target for target in freed if statuses.find(statuses.known_to_table(target.statuses), name)]
    if seen := draft.seen(visibly):
        draft.tell_table(f"No longer {name}: {names(seen)}", seen)
    news.tell(draft, but_status=name)
