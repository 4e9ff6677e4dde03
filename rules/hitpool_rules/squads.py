"""Squads: enemies that share one pool of HP, and fall one by one as it drains.

The pool is the truth. Each member's HP is its part of the pool, kept in step so that any client can draw it.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from hitpool_rules.game.base import Life
from hitpool_rules.game.definition import Game
from hitpool_rules.state import Horror, Squad


def shares(squad: Squad) -> dict[str, int]:
    """Each member's HP, in the order that they fall. At most one is hurt and standing."""
    lost = squad.each * len(squad.falling) - squad.pool
    each = squad.each
    return {id: max(0, min(each, each * place - lost)) for place, id in enumerate(squad.falling, 1)}


def fallen(squad: Squad) -> list[str]:
    return [id for id, hp in shares(squad).items() if not hp]


def moved(squad: Squad, by: int, members: Collection[str]) -> Squad:
    """These members are the first to fall as the pool drains, or the first to get up as it fills."""
    down = fallen(squad)
    are_down, chosen = set(down), set(members)
    standing = [id for id in (squad.falling if by > 0 else reversed(squad.members)) if id not in are_down]
    falling = (
        *sorted(down, key=lambda id: by > 0 and id in chosen),
        *sorted(standing, key=lambda id: id not in chosen),
    )
    return replace(squad, falling=falling, pool=max(0, min(squad.pool + by, squad.each * len(falling))))


def with_share(squad: Squad, each: int) -> Squad:
    """As many stand as before, and the one that is hurt has lost as much, if it can and still stand."""
    standing = len(squad.members) - len(fallen(squad))
    wound = squad.each * standing - squad.pool
    return replace(squad, each=each, pool=each * standing - min(wound, each - 1))


def without(squad: Squad, gone: Collection[str]) -> Squad | None:
    left = {id: hp for id, hp in shares(squad).items() if id not in gone}
    members = tuple(id for id in squad.members if id in left)
    return replace(squad, members=members, falling=tuple(left), pool=sum(left.values())) if left else None


def in_step(members: Sequence[Horror], squad: Squad, game: Game) -> list[Horror]:
    """The members as the pool says that they are."""
    hp, each = shares(squad), squad.each
    when_fallen: Life = "dead" if game.life.enemies == "dead" else "down"
    return [_at(member, hp[member.id], each, "down" if hp[member.id] else when_fallen) for member in members]


def _at(member: Horror, hp: int, max_hp: int, life_at_zero: Life) -> Horror:
    """The very same member if it is so already, as most of a large squad are."""
    if (member.hp, member.max_hp, member.temp_hp, member.life_at_zero) == (hp, max_hp, 0, life_at_zero):
        return member
    return replace(member, hp=hp, max_hp=max_hp, temp_hp=0, life_at_zero=life_at_zero)
