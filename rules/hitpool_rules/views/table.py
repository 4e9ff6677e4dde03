"""What everybody but the GM may know. Views are filled field by field, so a new field starts out secret."""

from hitpool_rules import collective, debts, health, statuses
from hitpool_rules.state import (
    Being,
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
    Turn,
    on_table,
)
from hitpool_rules.turns import TurnOrder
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
    StatusView,
    TurnsView,
)


def room(state: State) -> RoomView:
    room = state.room
    return RoomView(name=room.name, settings=room.settings, party=room.party, encounter=room.encounter)


def member(member: Member) -> MemberView:
    return MemberView(name=member.name, role=member.role)


def creature(creature: Creature, room: Room) -> HunterView | HorrorView | MonsterView | None:
    if isinstance(creature, Hunter):
        return hunter(creature)
    if not on_table(creature, room):
        return None
    return _horror(creature, room) if isinstance(creature, Horror) else monster(creature)


def status_list(creature: Being) -> list[StatusView] | None:
    if not creature.statuses:
        return None
    return [
        StatusView(status.name, status.rounds_left) for status in statuses.active(creature.statuses)
    ] or None


def hunter(hunter: Hunter) -> HunterView:
    max_hp = hunter.max_hp
    return HunterView(
        name=hunter.name,
        statuses=status_list(hunter),
        hp=hunter.hp,
        max_hp=max_hp,
        temp_hp=hunter.temp_hp,
        band=health.band(hunter.hp, max_hp),
        level=hunter.growth.level,
        durability=hunter.growth.durability,
        dice=hunter.growth.dice,
        owner=hunter.owner,
        ally=hunter.ally,
        pace_bonus=hunter.pace_bonus,
    )


def _horror(horror: Horror, room: Room) -> HorrorView:
    shown, band = room.settings.enemy_hp, health.band(horror.hp, horror.max_hp)
    exact = shown == "exact"
    return HorrorView(
        name=horror.name,
        statuses=status_list(horror),
        encounter=horror.encounter,
        band=band if shown != "none" or band == "down" else None,
        hp=horror.hp if exact else None,
        max_hp=horror.max_hp if exact else None,
        temp_hp=horror.temp_hp if exact else None,
    )


def monster(monster: Monster) -> MonsterView:
    return MonsterView(
        name=monster.name,
        statuses=status_list(monster),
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
    room, pooled = state.room, encounter.mode == "collective"
    return EncounterView(
        name=encounter.name,
        mode=encounter.mode,
        status=encounter.status,
        creatures=tuple(id for id in encounter.creatures if on_table(state.creatures[id], room)),
        hits=encounter.hits,
        pool=encounter.pool if pooled else None,
        leftover=encounter.leftover if pooled else None,
        turns=_turns(encounter, state),
    )


def _turns(encounter: Encounter, state: State) -> TurnsView | None:
    order = TurnOrder(state.room, encounter, state.entities.get, state.turn_moves.values())
    visible = [id for id, creature in order.creatures.items() if order.is_visible(creature)]
    party_paces = {id: encounter.paces[id] for id in state.room.party if id in encounter.paces}
    return turns(order, order.shown, visible, party_paces) if visible else None


def turns(order: TurnOrder, turn: Turn | None, ids: list[str], paces: dict[str, int]) -> TurnsView:
    """The order during that turn, for somebody who knows only of these creatures."""
    round = turn.round if turn else 0
    current = turn.creature if turn and turn.creature in ids else None
    others = {id: None for id in ids if id != current}
    return TurnsView(
        round=round,
        order=ids,
        paces=paces,
        current=current,
        coming=[each.creature for each in order.coming() if each.creature in others] or None,
        acted=[id for id in others if round and order.has_acted(id, round)] or None,
        delayed=[id for id in others if order.is_delaying(id)] or None,
    )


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
