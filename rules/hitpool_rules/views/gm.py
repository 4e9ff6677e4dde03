"""What the GM sees: everything but the digests of tokens."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

from msgspec.structs import asdict

from hitpool_rules import budget, dice
from hitpool_rules.budget import Contender
from hitpool_rules.cast import allocation_of, cast_of
from hitpool_rules.errors import Refusal
from hitpool_rules.game.definition import Game
from hitpool_rules.state import (
    Budget,
    Creature,
    Encounter,
    Horror,
    Hunter,
    Member,
    Monster,
    Room,
    State,
    is_down,
    is_turn_row,
    life_of,
)
from hitpool_rules.views import parts, table, turns
from hitpool_rules.views.shapes import (
    BudgetView,
    DifficultyView,
    GmEncounterView,
    GmHorrorView,
    GmHunterView,
    GmMemberView,
    GmMonsterView,
    GmRoomView,
    Plan,
    RatingView,
    TokenView,
)


def room(state: State) -> GmRoomView:
    return GmRoomView(
        **asdict(table.room(state)),
        invite=state.access.invite,
        watch_token=state.access.watch_token,
        encounters=state.room.encounters,
    )


def member(member: Member) -> GmMemberView:
    return GmMemberView(
        name=member.name,
        role=member.role,
        tokens=[TokenView(token.id, token.label) for token in member.tokens if not token.waiting],
        seat_requests=[TokenView(token.id, token.label) for token in member.tokens if token.waiting] or None,
    )


def creature(creature: Creature, room: Room, game: Game) -> GmHunterView | GmHorrorView | GmMonsterView:
    if isinstance(creature, Horror):
        return _horror(creature, room, game)
    secrets: dict[str, Any] = {
        "statuses": parts.status_list(creature, game, for_gm=True),
        "notes": creature.notes or None,
    }
    if isinstance(creature, Hunter):
        return GmHunterView(**asdict(table.hunter(creature, game)) | secrets)
    secrets |= parts.stat_block(creature, game)
    secrets |= {"hidden": creature.hidden, "entry": creature.entry}
    return GmMonsterView(**asdict(table.monster(creature, game)) | secrets)


def _horror(horror: Horror, room: Room, game: Game) -> GmHorrorView:
    if horror.no_hp:
        return _turn_row(horror)
    allocated = horror.max_hp > 0
    health: dict[str, Any] = parts.health_of(horror, game) if allocated else {"band": "unhurt"}
    has_usual_cm = "budget" in game.mechanics and horror.level in budget.BASE
    return GmHorrorView(
        name=horror.name,
        life=life_of(horror),
        statuses=parts.status_list(horror, game, for_gm=True),
        encounter=horror.encounter,
        squad=horror.squad,
        max_hp=horror.hp_limit if allocated else None,
        hidden=horror.hidden,
        level=horror.level,
        role=horror.role,
        cm=budget.cm_of(horror.level, horror.cm) if horror.level and has_usual_cm else horror.cm,
        dying_rules=horror.dying_rules,
        known_defenses=list(table.discovered_of(horror, room)) or None,
        notes=horror.notes or None,
        entry=horror.entry,
        **health,
        **parts.stat_block(horror, game),
    )


def _turn_row(row: Horror) -> GmHorrorView:
    return GmHorrorView(
        name=row.name,
        life="up",
        band="unhurt",  # the GM's view of an enemy has always had one, and older clients rely on it
        encounter=row.encounter,
        no_hp=True,
        hidden=row.hidden,
        notes=row.notes or None,
        pace_bonus=row.pace_bonus,
        pace=row.fixed_pace,
    )


def encounter(encounter: Encounter, state: State) -> GmEncounterView:
    rolled = encounter.budget
    is_planned = encounter.status == "prepared" and "budget" in state.game.mechanics
    cast = cast_of(encounter, state.entities.get) if is_planned else []
    plan = _plan(encounter, cast, state) if cast else None
    warnings = budget.warnings(cast, plan.shares) if plan and plan.shares else []
    if plan and rolled and plan.allocated:
        warnings += _departures(plan, rolled)
    if not encounter.pool.boss and any(
        isinstance(e, Monster) and e.boss and not e.sacrificed for e in _enemies(encounter, state)
    ):
        warnings.append(
            "There is a boss but no boss points, so a hit on it alone can only be paid with its life."
        )
    return GmEncounterView(
        mode=encounter.mode,
        status=encounter.status,
        creatures=encounter.creatures,
        copied=encounter.copied,
        won=is_won(encounter, state),
        budget=BudgetView(rolled.base, rolled.sides, rolled.rolls, rolled.total) if rolled else None,
        plan=plan,
        warnings=warnings or None,
        difficulty=difficulty(encounter, state),
        **progress(encounter, state),
    )


def progress(encounter: Encounter, state: State) -> dict[str, Any]:
    """The fields of an encounter's view that move in play, and take no look at all of its creatures."""
    pooled = encounter.mode == "collective"
    return {
        "name": encounter.name,
        "hits": encounter.hits,
        "pool": encounter.pool if pooled else None,
        "leftover": encounter.leftover if pooled else None,
        "turns": turns.for_gm(encounter, state),
        "counters": parts.counters(encounter, state.game) if encounter.status == "running" else None,
    }


def _enemies(encounter: Encounter, state: State) -> Iterator[Creature]:
    return filterfalse(is_turn_row, map(state.creatures.__getitem__, encounter.creatures))


def is_won(encounter: Encounter, state: State) -> bool:
    return any(_enemies(encounter, state)) and all(map(is_down, _enemies(encounter, state)))


def difficulty(encounter: Encounter, state: State) -> DifficultyView | None:
    game, rules = state.game, state.game.difficulty
    if rules is None or encounter.status == "ended":
        return None
    enemies = list(_enemies(encounter, state))
    hunters = map(state.creatures.get, state.room.party)
    party = [each.growth.level for each in hunters if isinstance(each, Hunter) and not each.ally]
    levels = [
        enemy.level
        for enemy in enemies
        if isinstance(enemy, Horror)
        and enemy.level
        and (enemy.level in game.enemy_levels or not game.enemy_levels)
    ]
    if not party or not levels:
        return None
    total = rules.cost(levels, game.enemy_levels, party)
    ratings = [RatingView(rating.name, rating.budget_for(party)) for rating in rules.ratings]
    rating = next((each.name for each in ratings if total <= each.budget), rules.beyond)
    return DifficultyView(rating, total, rules.unit, ratings, len(enemies) - len(levels))


def _plan(encounter: Encounter, cast: list[Contender], state: State) -> Plan:
    base, count = budget.called_for(cast)
    rolled = encounter.budget
    shares, problem = allocation_of(encounter, state.entities.get), None
    if rolled and not shares:
        try:
            shares = budget.split(rolled.total, cast)
        except Refusal as refusal:
            problem = refusal.message
    thrown = (len(rolled.rolls), rolled.sides) if rolled and rolled.rolls else (count, budget.BUDGET_DIE)
    return Plan(
        cast=[horror.id for horror in cast],
        base=base,
        count=count,
        sides=budget.BUDGET_DIE,
        odds=dice.odds(*thrown, base),
        allocated=bool(rolled and rolled.shares),
        shares=shares,
        problem=problem,
    )


def _departures(plan: Plan, rolled: Budget) -> list[str]:
    """How edits since the allocation have left it at odds with the budget."""
    departures = []
    if (total := sum((plan.shares or {}).values())) != rolled.total:
        departures.append(f"The Horrors have {total} HP between them, and the budget is {rolled.total}.")
    if (plan.base, plan.count) != (rolled.base, rolled.called_dice):
        departures.append(
            f"The cast now calls for {plan.base} + {plan.count}d{plan.sides}. "
            "The split is kept until you roll again."
        )
    return departures
