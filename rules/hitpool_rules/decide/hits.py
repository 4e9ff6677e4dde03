"""Waiting hits, and the pool that pays for them.

A waiting hit always has a target, and all of its targets are on the table. So the table may see all of it.
"""

from collections.abc import Collection, Mapping, Sequence

from hitpool_rules import collective, debts, limits, steps
from hitpool_rules.commands import AdjustPool, DismissHit, ResolveHit
from hitpool_rules.decide.encounters import require_not_ended
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Being, Blow, Creature, DamagePart, Enemy, Hit, Monster, WaitingFor, on_table
from hitpool_rules.steps.pool import COUNTERS


def open_hit(
    draft: Draft, targets: Sequence[Enemy], blow: Blow, scale: Mapping[str, float], source: Creature | None
) -> Hit:
    encounter = draft.running()
    _require_space(draft, encounter.hits)
    ids = tuple(target.id for target in targets)
    hit = Hit(
        draft.chance.new_id(),
        encounter.id,
        blow.amount,
        ids,
        draft.actor.id,
        "payment" if isinstance(targets[0], Monster) else "approval",
        {id: scale[id] for id in ids if id in scale},
        source.id if source else None,
        draft.action,
        None if blow == Blow((DamagePart(blow.amount),)) else blow,
    )
    draft.put(hit)
    draft.edit(encounter, hits=(*encounter.hits, hit.id))
    return hit


def _require_space(draft: Draft, hits: Sequence[str]) -> None:
    if draft.by_gm:
        limits.require_room(len(hits) + 1, limits.WAITING_HITS, "waiting hits", "Settle some of them first.")
        return
    own = sum(draft.hit(id).by == draft.actor.id for id in hits)
    advice = "Ask the GM to settle some of them first."
    limits.require_room(own + 1, limits.WAITING_HITS_PER_PLAYER, "waiting hits a player", advice)
    limits.require_room(len(hits) + 1, limits.WAITING_HITS_FOR_PLAYERS, "waiting hits", advice)


def waiting(draft: Draft, id: str, waiting_for: WaitingFor) -> Hit:
    hit = draft.hit(id)
    if hit.waiting_for != waiting_for:
        raise Refusal("conflict", f"That hit is waiting for {hit.waiting_for}, not for {waiting_for}.")
    return hit


def source_of(draft: Draft, hit: Hit) -> Creature | None:
    source = draft.get(hit.source or "")
    return source if isinstance(source, Being) else None


def answer(draft: Draft, hit: Hit) -> None:
    """This action pays, approves or dismisses the hit, which stops waiting."""
    draft.cause = hit.action
    draft.require(hit)
    draft.remove(hit.id)
    _unlist(draft, {hit.id})


def _unlist(draft: Draft, hits: Collection[str]) -> None:
    encounter = draft.running()
    draft.edit(encounter, hits=tuple(id for id in encounter.hits if id not in hits))


def drop_targets(draft: Draft, gone: Collection[str]) -> None:
    """Take creatures out of every waiting hit. A hit with no target left goes away.

    Call it after telling of the action, since it adds that to those lines.
    """
    waiting = list(map(draft.hit, draft.running().hits if draft.room.encounter else ()))
    for hit in waiting:
        if dropped := tuple(id for id in hit.targets if id in gone):
            draft.apply(hit, steps.DropTargets(dropped))
    if emptied := [hit for hit in waiting if draft.get(hit.id) is None]:
        _unlist(draft, {hit.id for hit in emptied})
        amounts = ", ".join(str(hit.amount) for hit in emptied)
        text = (
            f"Dropped, with no target left: the waiting {'hit' if len(emptied) == 1 else 'hits'} of {amounts}"
        )
        draft.add_for_gm(text)
        draft.add_for_table(text)


def resolve_hit(draft: Draft, command: ResolveHit) -> None:
    hit = waiting(draft, command.hit, "payment")
    encounter = draft.running()
    fallen, gone = draft.creatures(command.sacrifice), set(command.sacrifice)
    debt = debts.debt_of(hit, encounter, draft.get)
    pool = draft.apply(encounter, steps.Pay(collective.cost(debt, gone))).pool
    answer(draft, hit)
    for monster in fallen:
        draft.require(monster, "sacrificed", value=False)
        draft.edit(monster, sacrificed=True)
    choice = debts.describe((target for target in debt.targets if target.id in gone), encounter.pool, pool)
    text, source = f"Hit of {hit.amount} settled: {choice}", source_of(draft, hit)
    seen_source = source if source and on_table(source, draft.room) else None
    struck = draft.creatures(hit.targets)
    draft.tell_gm(text, fallen, amount=hit.amount, source=source, waiting=struck)
    draft.tell_table(text, fallen, amount=hit.amount, source=seen_source, waiting=struck)
    drop_targets(draft, gone)


def dismiss_hit(draft: Draft, command: DismissHit) -> None:
    hit = draft.hit(command.hit)
    answer(draft, hit)
    targets = draft.creatures(hit.targets)
    draft.tell_all(f"Dismissed {hit.amount} damage to {names(targets)}", targets)


def adjust_pool(draft: Draft, command: AdjustPool) -> None:
    encounter = draft.encounter(command.encounter)
    if encounter.mode != "collective":
        raise Refusal("conflict", f"{encounter.name} has no pool. Only Collective HP encounters do.")
    require_not_ended(encounter)
    old = encounter.pool
    new = draft.apply(encounter, steps.AdjustPool(command.hp, command.boss, command.spell)).pool
    moves = [
        f"{points} {getattr(old, field)} → {getattr(new, field)}"
        for field, points in COUNTERS.items()
        if getattr(command, field)
    ]
    tell = draft.tell_all if moves and encounter.status == "running" else draft.tell_gm
    tell(f"Pool of {encounter.name}: {', '.join(moves) or 'no change'}")
