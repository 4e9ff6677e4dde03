"""What a GM's syncing tab is told of links and combats, including what it has yet to write."""

from hitpool_rules.state import FollowedCombat, Link, State, Writer
from hitpool_rules.tabletops import conditions, lineup
from hitpool_rules.turns import order_in
from hitpool_rules.views.shapes import CombatView, GmLinkView, WriterView


def link(link: Link, state: State) -> GmLinkView:
    creature = state.creatures.get(link.creature)
    # A tabletop that has never reported a token's details may have no conditions at all.
    due = conditions.to_write(link, creature, state.game) if creature and link.fingerprint else None
    return GmLinkView(
        tabletop=link.tabletop,
        ref=link.ref,
        creature=link.creature,
        revision=link.revision,
        agreed=link.agreed,
        mark=link.mark,
        dispute=link.dispute,
        form=link.form,
        fingerprint=link.fingerprint,
        conditions=link.conditions or None,
        conditions_to_write=due or None,
    )


def writer(writer: Writer, state: State) -> WriterView:
    combat = _combat(writer.combat, writer.tabletop, state) if writer.combat else None
    return WriterView(writer.tabletop, writer.tab, combat)


def _combat(combat: FollowedCombat, tabletop: str, state: State) -> CombatView:
    turn_to_write, is_reordered = None, False
    if combat.encounter == state.room.encounter:
        encounter, get = state.encounters[combat.encounter], state.entities.get
        order = order_in(state, encounter)
        refs = {combatant.ref for combatant in combat.order}
        links = [link for link in state.links.values() if link.ref in refs]
        holders = lineup.holders_by_ref(links, tabletop, encounter.id, get)
        turn_to_write = lineup.turn_to_write(combat, order, holders)
        is_reordered = not lineup.has_places(order, lineup.wanted_places(combat.order, holders))
    return CombatView(
        id=combat.id,
        encounter=combat.encounter,
        revision=combat.revision,
        order=combat.order,
        turn=combat.turn,
        mark=combat.mark,
        turn_to_write=turn_to_write,
        reordered=is_reordered,
    )
