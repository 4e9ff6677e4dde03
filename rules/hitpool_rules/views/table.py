"""What everybody but the GM may know. Views are filled field by field, so a new field starts out secret."""

from typing import Any, cast

from hitpool_rules import collective, debts
from hitpool_rules.game.base import Life
from hitpool_rules.game.damage import Defense, DefenseKind
from hitpool_rules.game.definition import Game
from hitpool_rules.numbering import stem_of
from hitpool_rules.state import (
    Creature,
    Encounter,
    Hit,
    Horror,
    Hunter,
    Link,
    Member,
    Monster,
    Room,
    State,
    life_for_table,
    life_of,
    on_table,
)
from hitpool_rules.views import parts, turns
from hitpool_rules.views.shapes import (
    Choice,
    EncounterView,
    HitView,
    HorrorView,
    HunterView,
    LinkView,
    MemberView,
    MonsterView,
    RoomView,
)


def room(state: State) -> RoomView:
    room = state.room
    return RoomView(
        name=room.name,
        settings=room.settings,
        party=room.party,
        game=state.game.id,
        game_revision=state.game.revision,
        encounter=room.encounter,
    )


def member(member: Member) -> MemberView:
    return MemberView(name=member.name, role=member.role)


def creature(creature: Creature, room: Room, game: Game) -> HunterView | HorrorView | MonsterView | None:
    if isinstance(creature, Hunter):
        return hunter(creature, game)
    if not on_table(creature, room):
        return None
    return _horror(creature, room, game) if isinstance(creature, Horror) else monster(creature, game)


def hunter(hunter: Hunter, game: Game) -> HunterView:
    return HunterView(
        name=hunter.name,
        life=life_of(hunter),
        statuses=parts.status_list(hunter, game, for_gm=False),
        max_hp=hunter.hp_limit,
        level=hunter.growth.level,
        durability=hunter.growth.durability,
        dice=hunter.growth.dice,
        owner=hunter.owner,
        ally=hunter.ally,
        **parts.health_of(hunter, game),
        **parts.stat_block(hunter, game),
    )


def _horror(horror: Horror, room: Room, game: Game) -> HorrorView:
    if horror.no_hp:
        return HorrorView(name=horror.name, life="up", encounter=horror.encounter, no_hp=True)
    return HorrorView(
        name=horror.name,
        life=life_for_table(horror),
        statuses=parts.status_list(horror, game, for_gm=False),
        defenses=_known_defenses(horror, room),
        counters=parts.counters(horror, game, only_public=True),
        encounter=horror.encounter,
        squad=horror.squad,
        max_hp=horror.hp_limit if room.settings.enemy_hp == "exact" else None,
        **enemy_health(parts.health_of(horror, game), life_for_table(horror), room),
    )


def enemy_health(health: dict[str, Any], seen_life: Life, room: Room) -> dict[str, Any]:
    """As much of an enemy's `health_of` as the room's settings show."""
    shown = room.settings.enemy_hp
    has_label = seen_life == "dead" or (seen_life == "up" and shown != "none")
    return {
        "hp": health["hp"] if shown == "exact" else None,
        "temp_hp": health["temp_hp"] if shown == "exact" else None,
        "band": health["band"] if shown != "none" or seen_life != "up" else None,
        "life_label": health["life_label"] if has_label else None,
    }


def _known_defenses(horror: Horror, room: Room) -> list[Defense] | None:
    """What was discovered shows on every enemy of that name, true of it or not, or its absence would tell."""
    if not horror.defenses and not room.discovered:
        return None
    known = {defense.key: defense for defense in horror.defenses if defense.public}
    for key in discovered_of(horror, room):
        kind, _, to = key.partition(" ")
        known.setdefault(key, Defense(cast(DefenseKind, kind), to))
    return list(known.values()) or None


def discovered_of(horror: Horror, room: Room) -> tuple[str, ...]:
    return room.discovered.get(stem_of(horror.name).casefold(), ()) if room.discovered else ()


def monster(monster: Monster, game: Game) -> MonsterView:
    return MonsterView(
        name=monster.name,
        life=life_of(monster),
        statuses=parts.status_list(monster, game, for_gm=False),
        counters=parts.counters(monster, game, only_public=True),
        encounter=monster.encounter,
        monster_class=monster.monster_class,
        worth=monster.worth,
        boss=monster.boss,
        sacrificed=monster.sacrificed,
        card=monster.card or None,
    )


def encounter(encounter: Encounter, state: State) -> EncounterView | None:
    if encounter.status != "running":
        return None
    room = state.room
    return EncounterView(
        mode=encounter.mode,
        status=encounter.status,
        creatures=tuple(id for id in encounter.creatures if on_table(state.creatures[id], room)),
        **progress(encounter, state),
    )


def progress(encounter: Encounter, state: State) -> dict[str, Any]:
    """The fields of the running encounter's view that move in play."""
    pooled = encounter.mode == "collective"
    return {
        "name": encounter.name,
        "hits": encounter.hits,
        "pool": encounter.pool if pooled else None,
        "leftover": encounter.leftover if pooled else None,
        "turns": turns.for_table(encounter, state),
        "counters": parts.counters(encounter, state.game, only_public=True),
    }


def hit(hit: Hit, state: State) -> HitView:
    """The GM's view of a hit is this one too."""
    source = state.creatures.get(hit.source or "")
    return HitView(
        amount=hit.amount,
        targets=hit.targets,
        by=hit.by,
        waiting_for=hit.waiting_for,
        scale=hit.scale or None,
        source=source.id if source and on_table(source, state.room) else None,
        choices=_choices(hit, state) if hit.waiting_for == "payment" else None,
        text=hit.blow.text if hit.blow and any(part.type for part in hit.blow.parts) else None,
    )


def _choices(hit: Hit, state: State) -> list[Choice]:
    encounter = state.encounters[hit.encounter]
    debt = debts.debt_of(hit, encounter, state.entities.get)
    return [
        Choice([target.id for target in fallen], pool, debts.describe(fallen, encounter.pool, pool))
        for fallen, pool in collective.choices(encounter.pool, debt)
    ]


def link(link: Link, state: State) -> LinkView | None:
    creature = state.creatures.get(link.creature)
    if not (link.shared and creature and on_table(creature, state.room)):
        return None
    return LinkView(tabletop=link.tabletop, ref=link.ref, creature=link.creature)
