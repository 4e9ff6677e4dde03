"""The turn list, as the GM sees it and as the table does."""

from msgspec.structs import replace

from hitpool_rules import damage_text, life, statuses
from hitpool_rules.game.definition import Game
from hitpool_rules.ranking import Key
from hitpool_rules.state import Creature, Encounter, State
from hitpool_rules.statuses import Status
from hitpool_rules.turns import TurnOrder, order_in
from hitpool_rules.views.shapes import Due, TurnsView


def for_gm(encounter: Encounter, state: State) -> TurnsView | None:
    if not encounter.paces:
        return None
    order = order_in(state, encounter)
    view = _turn_list(order, only_visible=False)
    due = [_due(each.bearer, each.status, order, state.game) for each in order.due()]
    seen = order.acting(order.shown)
    shown = seen.id if seen and order.is_visible(seen) and seen.id != view.current else None
    return replace(view, shown=shown, due=due or None, led=_led(encounter, state))


def for_table(encounter: Encounter, state: State) -> TurnsView | None:
    if not encounter.paces:
        return None
    order = order_in(state, encounter)
    if not order.for_table.holders:
        return None
    return replace(_turn_list(order, only_visible=True), led=_led(encounter, state))


def _led(encounter: Encounter, state: State) -> list[str] | None:
    combatants = {
        (writer.tabletop, combatant.ref)
        for writer in state.writers.values()
        if writer.combat and writer.combat.encounter == encounter.id
        for combatant in writer.combat.order
    }
    if not combatants:
        return None
    linked = {link.creature for link in state.links.values() if (link.tabletop, link.ref) in combatants}
    return [id for id in state.room.party if id in linked and id in encounter.paces] or None


def _turn_list(order: TurnOrder, only_visible: bool) -> TurnsView:
    known, turn = (order.for_table, order.shown) if only_visible else (order.for_gm, order.turn)

    def is_known(id: str) -> bool:
        return id in order.groups and (not only_visible or order.is_visible(order.fighters[id]))

    current = turn.creature if turn and is_known(turn.creature) else None
    acted = order.sorted_by(_seen_to_have_acted if only_visible else _has_acted, [current] if current else [])
    return TurnsView(
        round=turn.round if turn else 0,
        order=known.holders,
        paces=known.paces,
        current=current,
        coming=order.queue(only_visible, but=current) or None,
        acted=acted or None,
        delayed=[id for id in order.delaying() if id != current and is_known(id)] or None,
        groups=known.shared_turns or None,
    )


def _has_acted(order: TurnOrder, holder: Creature) -> Key | None:
    return () if order.turn and order.has_acted(holder.id, order.turn.round) else None


def _seen_to_have_acted(order: TurnOrder, holder: Creature) -> Key | None:
    is_seen = order.is_visible(holder)
    return () if is_seen and order.shown and order.has_acted(holder.id, order.shown.round) else None


def _due(bearer: Creature, status: Status, order: TurnOrder, game: Game) -> Due:
    has_turn_alone = order.turn and not order.turn.takers and order.turn.creature == bearer.id
    is_shared = life.is_in_squad(bearer) or not has_turn_alone
    damage = damage_text.read_stored(statuses.damage_of(status, game) or "0", game)
    return Due(
        status.name,
        "+".join(part.dice.text for part in damage),
        damage_text.spelled(damage),
        bearer.id if is_shared else None,
    )
