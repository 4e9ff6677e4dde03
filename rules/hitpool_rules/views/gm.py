"""What the GM sees: everything but the digests of tokens."""

from msgspec.structs import asdict, replace

from hitpool_rules import budget, dice, health, statuses
from hitpool_rules.budget import Contender
from hitpool_rules.cast import allocation_of, cast_of
from hitpool_rules.errors import Refusal
from hitpool_rules.state import (
    Budget,
    Creature,
    Encounter,
    Horror,
    Hunter,
    Link,
    Member,
    Monster,
    State,
    is_down,
)
from hitpool_rules.turns import TurnOrder
from hitpool_rules.views import table
from hitpool_rules.views.shapes import (
    BudgetView,
    Due,
    GmEncounterView,
    GmHorrorView,
    GmHunterView,
    GmLinkView,
    GmMemberView,
    GmMonsterView,
    GmRoomView,
    Plan,
    TokenView,
    TurnsView,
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


def creature(creature: Creature) -> GmHunterView | GmHorrorView | GmMonsterView:
    if isinstance(creature, Horror):
        return _horror(creature)
    if isinstance(creature, Hunter):
        return GmHunterView(**asdict(table.hunter(creature)), notes=creature.notes or None)
    return GmMonsterView(
        **asdict(table.monster(creature)),
        hidden=creature.hidden,
        notes=creature.notes or None,
        pace_bonus=creature.pace_bonus,
    )


def _horror(horror: Horror) -> GmHorrorView:
    allocated = horror.max_hp > 0
    return GmHorrorView(
        name=horror.name,
        statuses=table.status_list(horror),
        encounter=horror.encounter,
        band=health.band(horror.hp, horror.max_hp) if allocated else "unhurt",
        hp=horror.hp if allocated else None,
        max_hp=horror.max_hp if allocated else None,
        temp_hp=horror.temp_hp if allocated else None,
        hidden=horror.hidden,
        level=horror.level,
        role=horror.role,
        cm=budget.cm_of(horror.level, horror.cm) if horror.level else horror.cm,
        notes=horror.notes or None,
        pace_bonus=horror.pace_bonus,
    )


def encounter(encounter: Encounter, state: State) -> GmEncounterView:
    enemies = [state.creatures[id] for id in encounter.creatures]
    rolled, pooled = encounter.budget, encounter.mode == "collective"
    cast = cast_of(encounter, state.entities.get) if encounter.status == "prepared" else []
    plan = _plan(encounter, cast, state) if cast else None
    warnings = budget.warnings(cast, plan.shares) if plan and plan.shares else []
    if plan and rolled and plan.allocated:
        warnings += _departures(plan, rolled)
    if not encounter.pool.boss and any(
        isinstance(e, Monster) and e.boss and not e.sacrificed for e in enemies
    ):
        warnings.append(
            "There is a boss but no boss points, so a hit on it alone can only be paid with its life."
        )
    return GmEncounterView(
        name=encounter.name,
        mode=encounter.mode,
        status=encounter.status,
        creatures=encounter.creatures,
        hits=encounter.hits,
        pool=encounter.pool if pooled else None,
        leftover=encounter.leftover if pooled else None,
        turns=_turns(encounter, state) if encounter.paces else None,
        copied=encounter.copied,
        won=bool(enemies) and all(map(is_down, enemies)),
        budget=BudgetView(rolled.base, rolled.sides, rolled.rolls, rolled.total) if rolled else None,
        plan=plan,
        warnings=warnings or None,
    )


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


def _turns(encounter: Encounter, state: State) -> TurnsView:
    order = TurnOrder(state.room, encounter, state.entities.get, state.turn_moves.values())
    due = [Due(status.name, f"1d{statuses.DAMAGE_DIE[status.name]}") for status in order.due()]
    view = table.turns(order, order.turn, list(order.creatures), encounter.paces)
    seen = order.acting(order.shown)
    shown = seen.id if seen and order.is_visible(seen) and seen.id != view.current else None
    return replace(view, shown=shown, due=due or None)


def link(link: Link) -> GmLinkView:
    return GmLinkView(
        tabletop=link.tabletop,
        ref=link.ref,
        creature=link.creature,
        revision=link.revision,
        agreed=link.agreed,
        mark=link.mark,
        dispute=link.dispute,
    )
