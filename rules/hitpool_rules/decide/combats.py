"""A fight that follows a tabletop's combat: its start and end, who is in it, and their order.

A report gives the whole combat as it is now, and names the revision that it was compared with. So it can be
sent after any time apart, and a second copy of it changes nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hitpool_rules.commands import (
    CombatReport,
    EditCreature,
    EndEncounter,
    FollowCombat,
    RemoveCreatures,
    SyncCombat,
    TokenToAdd,
)
from hitpool_rules.decide import (
    combat_turns,
    creatures,
    encounters,
    new_tokens,
    paces,
    rounds,
    tabletops,
    token_details,
)
from hitpool_rules.decide.turn_moves import order_of
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.numbering import stem_of
from hitpool_rules.state import (
    Creature,
    FollowedCombat,
    Horror,
    Hunter,
    Monster,
    is_down,
    is_turn_row,
    writer_id,
)
from hitpool_rules.tabletops import lineup


class _Likeness(NamedTuple):
    """What a token and a creature must share, for the one to take the other."""

    stem: str
    is_hunter: bool
    is_row: bool


def sync_combat(draft: Draft, command: SyncCombat) -> None:
    tabletop, report = command.tabletop, command.combat
    writer = tabletops.require_writer(draft, tabletop, command.tab)
    old = writer.combat
    if command.revision != (old.revision if old else None):
        raise Refusal("conflict", "That combat has been synced since. Read it again.")
    combat = None
    if report is None or (old and old.id != report.id):
        # Any next combat comes in a report of its own, so that each fight has its own lines.
        if not command.keep_fight:
            _end(draft, old)
    else:
        encounter = old.encounter if old else _begin(draft, tabletop, report)
        agreed_turn = None
        if encounter == draft.room.encounter:  # the GM may have ended it in Hitpool
            agreed_turn = _follow(draft, tabletop, old, report)
        mark = report.mark or (old.mark if old else None)
        combat = FollowedCombat(
            report.id, encounter, draft.action, report.order, report.turn, agreed_turn, mark
        )
    draft.edit(writer, combat=combat)
    tabletops.sign(draft, tabletop)


def follow_combat(draft: Draft, command: FollowCombat) -> None:
    if (writer := draft.state.writers.get(writer_id(command.tabletop))) is None:
        raise Refusal("not_found", "This room has no such tabletop. It may have just been removed.")
    draft.edit(writer, combat=None)


def _end(draft: Draft, combat: FollowedCombat | None) -> None:
    if combat is None or combat.encounter != draft.room.encounter:
        return
    waiting = len(draft.running().hits)
    draft.kind = "end_encounter"  # which the recap looks for
    encounters.end(draft, EndEncounter(id=draft.action, encounter=combat.encounter))
    if waiting:
        draft.add_for_gm(f"Waiting hits that never landed: {waiting}. Undo this to settle them")


def _begin(draft: Draft, tabletop: str, report: CombatReport) -> str:
    """The running fight, or else a prepared one that the GM has linked combatants to, or else a new one."""
    if draft.room.encounter:
        return draft.room.encounter
    refs = {combatant.ref for combatant in report.order}
    linked = [draft.get(link.creature) for link in draft.links(tabletop) if link.ref in refs]
    enemies = [each for each in linked if isinstance(each, Horror | Monster)]
    fighting = {enemy.id for enemy in enemies}
    for encounter in map(draft.encounter, dict.fromkeys(enemy.encounter for enemy in enemies)):
        cast = draft.enemies(encounter)
        has_hp = all(isinstance(each, Monster) or each.max_hp or each.no_hp for each in cast)
        if encounter.status == "prepared" and has_hp:
            new_tokens.start_fight(draft, encounter.id)
            _hide(draft, [each for each in cast if each.id not in fighting])
            return encounter.id
    new_tokens.start_fight(draft, made := new_tokens.new_fight(draft))
    return made


def _hide(draft: Draft, enemies: Sequence[Horror | Monster]) -> None:
    """Those that were prepared, but are not in the combat, are not in the players' sight."""
    for enemy in enemies:
        if not enemy.hidden and not draft.squad_of(enemy):
            with draft.continuing():
                creatures.edit(draft, EditCreature(id=draft.action, creature=enemy.id, hidden=True))


def _follow(
    draft: Draft, tabletop: str, old: FollowedCombat | None, report: CombatReport
) -> tuple[int, str] | None:
    """Returns the turn of Hitpool's that goes with the combat's."""

    def holders() -> dict[str, str]:
        return lineup.holders_by_ref(draft.links(tabletop), tabletop, draft.running().id, draft.get)

    before = order_of(draft)
    linked = holders()
    _admit(draft, tabletop, [token for token in report.newcomers if token.ref not in linked])
    if old:
        _dismiss(
            draft, tabletop, {each.ref for each in old.order} - {each.ref for each in report.order}, report
        )
    wanted = lineup.wanted_places(report.order, holders())
    if not lineup.has_places(order_of(draft), wanted):
        places = {id: place for id, (_, place) in wanted.items()}
        paces.take_places(draft, {id: pace for id, (pace, _) in wanted.items()}, places)
    agreed_turn = combat_turns.follow(draft, before, old, report, holders())
    if not draft.gm_line and draft.running() != before.encounter:
        draft.tell_gm("Set the turn order")
    return agreed_turn


def _admit(draft: Draft, tabletop: str, tokens: Sequence[TokenToAdd]) -> None:
    """A token takes a creature of its name that has none, or else is made into one."""
    linked = {link.creature for link in draft.links(tabletop)}
    fighters = [*draft.creatures(draft.room.party), *draft.enemies(draft.running())]
    # A new token with the name of a fallen enemy is a reinforcement, and not that enemy.
    free: dict[_Likeness, list[Creature]] = defaultdict(list)
    for each in fighters:
        if each.id not in linked and (isinstance(each, Hunter) or not is_down(each)):
            free[_likeness_of(each)].append(each)
    token_names = {token.identity.name.casefold() for token in tokens}
    unclaimed = {
        each.id: each
        for each in fighters
        if isinstance(each, Hunter) and each.id not in linked and each.name.casefold() not in token_names
    }
    strangers = []
    for token in tokens:
        if (match := _namesake(token, free) or _known_by_part_of_name(token, unclaimed.values())) is None:
            strangers.append(token)
            continue
        free[_likeness_of(match)].remove(match)
        unclaimed.pop(match.id, None)
        tabletops.make_way_for(draft, tabletop, {token.ref})
        token_details.follow_identity(draft, match, None, token.identity)
        new_tokens.link_to(draft, tabletop, token, match.id)
        # The combat is the tabletop's, so its numbers are the ones that stand.
        tabletops.take_as_shown(draft, draft.creature(match.id), token.shows)
    new_tokens.add(draft, tabletop, strangers)


def _likeness_of(creature: Creature) -> _Likeness:
    return _Likeness(stem_of(creature.name).casefold(), isinstance(creature, Hunter), is_turn_row(creature))


def _namesake(token: TokenToAdd, free: Mapping[_Likeness, Sequence[Creature]]) -> Creature | None:
    """One of its very name, or else with another number."""
    name = token.identity.name.casefold()
    alike = free.get(_Likeness(stem_of(name), token.kind == "hunter", token.kind == "row"), ())
    exact = (each for each in alike if each.name.casefold() == name)
    return next(exact, None) or next(iter(alike), None)


def _known_by_part_of_name(token: TokenToAdd, hunters: Iterable[Hunter]) -> Hunter | None:
    """The one character whose name is within the token's, or holds it: "Thorn" and "Thorn Ironfist"."""
    if token.kind != "hunter":
        return None
    words = set(token.identity.name.casefold().split())
    alike = [
        each for each in hunters if (theirs := set(each.name.casefold().split())) <= words or words <= theirs
    ]
    return alike[0] if len(alike) == 1 else None


def _dismiss(draft: Draft, tabletop: str, refs: set[str], report: CombatReport) -> None:
    """Enemies that have left the combat leave the fight. The party only leave its turn order."""
    links, staying = draft.links(tabletop), {combatant.ref for combatant in report.order}
    ids = {link.creature for link in links if link.ref in refs}
    ids -= {link.creature for link in links if link.ref in staying}
    if enemies := tuple(id for id in draft.running().creatures if id in ids):
        with draft.continuing():
            creatures.remove_creatures(draft, RemoveCreatures(id=draft.action, creatures=enemies))
    rounds.leave_order(draft, ids.intersection(draft.room.party))
