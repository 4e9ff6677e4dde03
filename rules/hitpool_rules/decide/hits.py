"""Waiting hits, and the pool that pays for them.

A waiting hit always has a target, and all of its targets are on the table. So the table may see all of it.
"""

from collections.abc import Collection, Mapping, Sequence

from hitpool_rules import collective, debts, limits
from hitpool_rules.collective import Pool
from hitpool_rules.commands import AdjustPool, DismissHit, ResolveHit
from hitpool_rules.decide.encounters import require_not_ended
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Enemy, Hit, Monster, WaitingFor

_COUNTERS = {"hp": "hit points", "boss": "boss points", "spell": "spell points"}


def open_hit(
    draft: Draft, targets: Sequence[Enemy], amount: int, scale: Mapping[str, float], source: str | None
) -> Hit:
    encounter = draft.running()
    limits.require_room(
        len(encounter.hits) + 1, limits.WAITING_HITS, "waiting hits", "Settle some of them first."
    )
    ids = tuple(target.id for target in targets)
    hit = Hit(
        draft.chance.new_id(),
        encounter.id,
        amount,
        ids,
        draft.actor.id,
        "payment" if isinstance(targets[0], Monster) else "approval",
        {id: scale[id] for id in ids if id in scale},
        source,
    )
    draft.put(hit)
    draft.edit(encounter, hits=(*encounter.hits, hit.id))
    return hit


def waiting(draft: Draft, id: str, waiting_for: WaitingFor) -> Hit:
    hit = draft.hit(id)
    if hit.waiting_for != waiting_for:
        raise Refusal("conflict", f"That hit is waiting for {hit.waiting_for}, not for {waiting_for}.")
    return hit


def close(draft: Draft, hit: Hit) -> None:
    encounter = draft.running()
    draft.remove(hit.id)
    draft.edit(encounter, hits=tuple(id for id in encounter.hits if id != hit.id))


def drop_targets(draft: Draft, gone: Collection[str]) -> None:
    """Take creatures out of every waiting hit. A hit with no target left goes away."""
    for hit in map(draft.hit, draft.running().hits if draft.room.encounter else ()):
        targets = tuple(id for id in hit.targets if id not in gone)
        if not targets:
            close(draft, hit)
        elif targets != hit.targets:
            draft.edit(hit, targets=targets, scale={id: hit.scale[id] for id in targets if id in hit.scale})


def resolve_hit(draft: Draft, command: ResolveHit) -> None:
    hit = waiting(draft, command.hit, "payment")
    encounter = draft.running()
    fallen = draft.creatures(command.sacrifice)
    debt = debts.debt_of(hit, encounter, draft.get)
    pool = collective.settle(encounter.pool, debt, command.sacrifice)
    draft.edit(encounter, pool=pool)
    close(draft, hit)
    for monster in fallen:
        draft.edit(monster, sacrificed=True)
    drop_targets(draft, gone := set(command.sacrifice))
    choice = debts.describe((target for target in debt.targets if target.id in gone), encounter.pool, pool)
    draft.tell_all(f"Hit of {hit.amount} settled: {choice}", fallen)


def dismiss_hit(draft: Draft, command: DismissHit) -> None:
    hit = draft.hit(command.hit)
    close(draft, hit)
    targets = draft.creatures(hit.targets)
    draft.tell_all(f"Dismissed {hit.amount} damage to {names(targets)}", targets)


def adjust_pool(draft: Draft, command: AdjustPool) -> None:
    encounter = draft.encounter(command.encounter)
    if encounter.mode != "collective":
        raise Refusal("conflict", f"{encounter.name} has no pool. Only Collective HP encounters do.")
    require_not_ended(encounter)
    counters, moves = {}, []
    for field, points in _COUNTERS.items():
        old = getattr(encounter.pool, field)
        new = counters[field] = old + getattr(command, field)
        if new < 0:
            raise Refusal("rule", f"The pool has only {old} {points}, and never goes below 0.")
        limits.require_room(new, limits.POINTS, points, "Add fewer.")
        if new != old:
            moves.append(f"{points} {old} → {new}")
    draft.edit(encounter, pool=Pool(**counters))
    tell = draft.tell_all if moves and encounter.status == "running" else draft.tell_gm
    tell(f"Pool of {encounter.name}: {', '.join(moves) or 'no change'}")
