"""Keeping a squad's pool and its members in step, whichever of them an action changed."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from hitpool_rules import squads, steps
from hitpool_rules.commands import SwapFallen
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.numbering import stem_of
from hitpool_rules.state import Creature, Horror, Squad


def form(draft: Draft, horrors: Sequence[Horror]) -> list[Horror]:
    """Puts a squad at full strength, and returns its members, which the caller puts."""
    ids, each = tuple(horror.id for horror in horrors), horrors[0].max_hp
    # Its id follows from a member's, so that making a hidden squad draws nothing that a lone enemy wouldn't.
    squad = Squad(f"squad {ids[0]}", ids, each, each * len(ids), ids[::-1])
    draft.put(squad)
    return [replace(horror, squad=squad.id) for horror in horrors]


def move_pool(draft: Draft, squad: Squad, by: int, members: Sequence[str]) -> Squad:
    return _write_members(draft, draft.apply(squad, steps.MovePool(by, tuple(members))))


def pool_news(member: Horror, before: Squad, after: Squad) -> str:
    return f"{stem_of(member.name)} squad {before.pool} → {after.pool}"


def _write_members(draft: Draft, squad: Squad) -> Squad:
    members = draft.members_of(squad)
    for old, new in zip(members, squads.in_step(members, squad, draft.game), strict=True):
        if new is not old:
            draft.put(new)
    return squad


def follow_members(draft: Draft, squad: Squad) -> None:
    """A member's HP or maximum may have been changed directly: by hand, by a rest, or on a tabletop."""
    before, members, shares = squad, draft.members_of(squad), squads.shares(squad)
    if resized := [member for member in members if member.max_hp != squad.each]:
        squad = draft.apply(squad, steps.SetShare(resized[0].max_hp))
    else:
        for member in members:
            if by := member.hp - shares[member.id]:
                squad = draft.apply(squad, steps.MovePool(by, (member.id,)))
    _write_members(draft, squad)
    if squad.pool != before.pool:
        draft.add_for_gm(pool_news(members[0], before, squad))


def leave(draft: Draft, gone: Collection[Creature]) -> None:
    ids = tuple(creature.id for creature in gone)
    for squad in {squad.id: squad for creature in gone if (squad := draft.squad_of(creature))}.values():
        draft.apply(squad, steps.LeaveSquad(tuple(id for id in ids if id in squad.members)))


def swap_fallen(draft: Draft, command: SwapFallen) -> None:
    falls = draft.fighter(command.creature)
    if (squad := draft.squad_of(falls)) is None:
        raise Refusal("invalid", f"{falls.name} is not in a squad.", "creature")
    fallen = squads.fallen(squad)
    if falls.id in fallen:
        raise Refusal("conflict", f"{falls.name} has fallen already. Pick one that stands.")
    if not fallen:
        raise Refusal("conflict", f"Nobody in {falls.name}'s squad has fallen.")
    stands = draft.creature(command.instead_of or fallen[-1])
    if stands.id not in fallen:
        raise Refusal("conflict", f"{stands.name} is not among that squad's fallen.", "instead_of")
    _write_members(draft, draft.apply(squad, steps.SwapFallen(falls.id, stands.id)))
    draft.tell_about([falls, stands], lambda _: f"{falls.name} fell, and not {stands.name}")
