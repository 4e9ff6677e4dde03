"""What a token says beside its HP: its name, who can see it, its sheet and its conditions.

Only what differs from the last report is a change, and each is a value to set, so none can count twice. The
tabletop's game system has applied its own rules, so nothing here asks for a save or a check.
"""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from hitpool_rules import limits, stat_blocks, statuses, steps
from hitpool_rules.commands import EditCreature, SyncTokens
from hitpool_rules.decide import creatures, news, party, tabletops
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.game.damage import Defense
from hitpool_rules.game.statuses import StatusRule
from hitpool_rules.numbering import numbered, stem_of
from hitpool_rules.numbers import counters_of
from hitpool_rules.state import (
    Being,
    Creature,
    Horror,
    Hunter,
    Identity,
    Link,
    Monster,
    TokenStats,
    is_turn_row,
    life_of,
)
from hitpool_rules.statuses import Status
from hitpool_rules.tabletops import conditions
from hitpool_rules.tabletops.conditions import DEFEATED, STABLE

CONCEALED_NAME = "Unknown"


def sync_tokens(draft: Draft, command: SyncTokens) -> None:
    tabletops.require_writer(draft, command.tabletop, command.tab)
    links = [tabletops.at_revision(draft, report.link, report.revision) for report in command.reports]
    reports = [pair for pair in zip(links, command.reports, strict=True) if draft.get(pair[0].creature)]
    # Each of these tells of itself, and so must come before the changes that are told together below.
    for link, report in reports:
        if report.identity:
            follow_identity(draft, draft.creature(link.creature), link.identity, report.identity)
    for link, report in reports:
        if report.sheet and report.sheet != link.sheet:
            _follow_sheet(draft, draft.creature(link.creature), link.sheet or TokenStats(), report.sheet)
        shows = {key: value for key, value in report.conditions.items() if value}
        draft.edit(
            _follow_conditions(draft, link, link.conditions | report.wrote, shows),
            revision=draft.action,
            identity=report.identity or link.identity,
            sheet=report.sheet or link.sheet,
            conditions=shows,
            fingerprint=report.fingerprint,
        )
    news.tell(draft)
    changed = [creature for creature in map(draft.get, draft.versions) if isinstance(creature, Being)]
    tabletops.sign(draft, command.tabletop, changed)


# Its name, and who can see it


def shown_name(identity: Identity) -> str:
    return CONCEALED_NAME if identity.concealed else identity.name


def follow_identity(draft: Draft, creature: Creature, old: Identity | None, new: Identity) -> None:
    """A token that has just been linked can keep a secret of its creature's, and changes nothing else."""
    is_enemy = not isinstance(creature, Hunter)
    was_hidden = old.hidden if old else False
    hidden = new.hidden if is_enemy and new.hidden != was_hidden else None
    name = None
    if shown_name(new) != (shown_name(old) if old else new.name) and (is_enemy or not new.concealed):
        name = shown_name(new)
    elif old is None and _is_disguised(draft, creature, new):
        name = new.name
    elif hidden is False and stem_of(creature.name) != creature.name != new.name:
        name = stem_of(creature.name)  # its number was counted among the hidden, and might tell of others
    if name and not isinstance(creature, Hunter):
        name = _unused(draft, creature, name, creature.hidden if hidden is None else hidden)
    hides = hidden is not None and hidden != getattr(creature, "hidden", False)
    # Hiding comes before the new name, and revealing after it, so that the table never reads a secret one.
    edits = [EditCreature(id=draft.action, creature=creature.id, name=name)] * (
        name not in (None, creature.name)
    )
    if hides:
        edits.insert(0 if hidden else 1, EditCreature(id=draft.action, creature=creature.id, hidden=hidden))
    for edit in edits:
        with draft.continuing():
            creatures.edit(draft, edit)


def _is_disguised(draft: Draft, creature: Creature, token: Identity) -> bool:
    """Whether the table has yet to see this enemy, and will know its token by another name."""
    if isinstance(creature, Hunter):
        return False
    is_unseen = creature.hidden or draft.encounter(creature.encounter).status == "prepared"
    return is_unseen and stem_of(creature.name).casefold() != stem_of(token.name).casefold()


def _unused(draft: Draft, enemy: Horror | Monster, name: str, hidden: bool) -> str:
    others = [each for each in draft.enemies(draft.encounter(enemy.encounter)) if each.id != enemy.id]
    return numbered(name, 1, (each.name for each in others if hidden or not each.hidden))[0]


# Its sheet


def _follow_sheet(draft: Draft, creature: Creature, old: TokenStats, new: TokenStats) -> None:
    if isinstance(creature, Monster) or is_turn_row(creature):
        return
    if new.level and new.level != old.level:
        with suppress(Refusal):  # the room's game has no such level
            _follow_level(draft, creature, new.level)
    stats: dict[str, int | None] = {
        key: value
        for key, value in new.stats.items()
        if key in draft.game.stat_rules and value not in (old.stats.get(key), creature.stats.get(key))
    }
    defenses = None
    if new.defenses is not None and new.defenses != old.defenses:
        defenses = _merged_defenses(draft, creature, old.defenses or (), new.defenses)
    if stats or defenses not in (None, creature.defenses):
        draft.apply(creature, steps.SetStatBlock(stats, defenses))


def _follow_level(draft: Draft, creature: Hunter | Horror, level: str) -> None:
    if isinstance(creature, Horror):
        if creature.typed:
            draft.edit(creature, level=stat_blocks.enemy_level(level, draft.game))
    elif "growth" not in draft.game.mechanics and party.whole_level(draft, level) != creature.growth.level:
        draft.apply(creature, steps.SetLevel(party.whole_level(draft, level)))


def _merged_defenses(
    draft: Draft, creature: Creature, old: tuple[Defense, ...], new: tuple[Defense, ...]
) -> tuple[Defense, ...]:
    """Those that were given in Hitpool stay, and so does whether the table has been shown one."""
    had = {defense.key: defense for defense in creature.defenses}
    merged = {key: each for key, each in had.items() if key not in {defense.key for defense in old}}
    for defense in new:
        with suppress(Refusal):  # the room's game has no such type, or no such kind of defence
            (usable,) = stat_blocks.checked_defenses([defense], draft.game)
            merged[usable.key] = replace(usable, public=usable.key in had and had[usable.key].public)
    return tuple(merged.values())[: limits.DEFENSES_PER_CREATURE]


# Its conditions


def _follow_conditions(draft: Draft, link: Link, old: Mapping[str, int], new: Mapping[str, int]) -> Link:
    if is_turn_row(draft.get(link.creature)):
        return link
    changes = {key: new.get(key, 0) for key in sorted({*old, *new}) if new.get(key, 0) != old.get(key, 0)}
    if changes.get(DEFEATED) == 0:
        link = _revive(draft, link)
    for key, value in changes.items():
        creature = draft.creature(link.creature)
        if rule := conditions.status_for(key, draft.game):
            _set_status(draft, creature, rule, value)
        elif conditions.is_counter(key, draft.game):
            _set_death_saves(draft, creature, key, old.get(key, 0), value)
        elif key == STABLE and value and life_of(creature) == "dying":
            draft.apply(creature, steps.SetLife("stable", only_from="dying"))
    return _defeat(draft, link) if changes.get(DEFEATED) else link


def _set_status(draft: Draft, creature: Creature, rule: StatusRule, value: int) -> None:
    had = statuses.find(statuses.known_to_table(creature.statuses), rule.name)
    wanted = min(value, rule.max or value) if rule.valued else None
    if not value:
        if had:
            draft.apply(creature, steps.RemoveStatus(rule.name, keep_hidden=True))
    elif had is None or (rule.valued and had.value_left != wanted):
        status = replace(had or Status(rule.name, action=draft.action), value=wanted, fallen=0)
        with suppress(Refusal):  # it has as many statuses as it can, which must not stop the sync
            draft.apply(creature, steps.AddStatus(status, keep_hidden=True))
    else:
        return
    _keep_hp(draft, creature)
    if rule.name == draft.game.life.dying_status:
        _drop_death_prompts(draft, creature)


def _keep_hp(draft: Draft, before: Creature) -> None:
    """A status such as Drained has lowered the token's HP already, and that has been reported."""
    after = draft.creature(before.id)
    if isinstance(before, Monster) or isinstance(after, Monster) or before.max_hp_lost == after.max_hp_lost:
        return
    maximum = min(before.hp_limit + after.max_hp_lost, limits.POINTS)
    draft.apply(after, steps.SetMaximum(maximum, hp_follows=False))
    if before.hp > 0:
        draft.apply(after, steps.MoveHp(before.hp - after.hp))


def _set_death_saves(draft: Draft, creature: Creature, key: str, was: int, value: int) -> None:
    if (counter := counters_of(creature, draft.game).get(key)) is None or counter.value == value:
        return
    # Foundry's dnd5e never stores a third success: it clears the count, and leaves the creature at 0 HP.
    has_filled = value == 0 and was > 1 and was + 1 == counter.max
    if has_filled and draft.game.counter_rules[key].when_full == "stable":
        draft.apply(creature, steps.SetLife("stable", only_from="dying"))
    else:
        draft.apply(creature, steps.MoveCounter(key, value - counter.value))
    _drop_death_prompts(draft, creature)


def _drop_death_prompts(draft: Draft, creature: Creature) -> None:
    """The save has been rolled on the tabletop, so the phone must not ask for it as well."""
    for prompt in draft.prompts_of({creature.id}):
        if prompt.needs.life == "dying" and prompt.round:
            draft.remove(prompt.id)


def _defeat(draft: Draft, link: Link) -> Link:
    creature = draft.creature(link.creature)
    if isinstance(creature, Monster) or not creature.max_hp or conditions.is_defeated(creature):
        return link
    is_only_down = isinstance(creature, Horror) and draft.game.life.enemies == "down"
    draft.apply(creature, steps.SetLife("down" if is_only_down else "dead"))
    return replace(link, hp_before_defeat=creature.shown_hp)


def _revive(draft: Draft, link: Link) -> Link:
    """An enemy at 0 HP can't be anything but defeated, so the mark goes back on its token."""
    creature = draft.creature(link.creature)
    if conditions.is_defeated(creature) and link.hp_before_defeat:
        draft.apply(creature, steps.SetHp(link.hp_before_defeat))
    elif isinstance(creature, Hunter) and life_of(creature) == "dead":
        draft.apply(creature, steps.SetLife(draft.game.life.party))
    if not conditions.is_defeated(draft.creature(creature.id)) and conditions.is_defeated(creature):
        draft.add_news(True, "No longer defeated", [creature])
    return replace(link, hp_before_defeat=0)
