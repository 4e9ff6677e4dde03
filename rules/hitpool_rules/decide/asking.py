"""Raising prompts.

A prompt never blocks play. The table sees only the party's, and not those that a hidden status raised.
"""

import hashlib
from itertools import count

from msgspec.structs import replace

from hitpool_rules import life, prompts, statuses
from hitpool_rules.draft import Draft
from hitpool_rules.game import formulas
from hitpool_rules.game.prompts import Check, Outcome, PromptRule
from hitpool_rules.numbers import is_for, numbers_of
from hitpool_rules.state import Creature, Entity, Horror, Hunter, Needs, Prompt

_SPENDING = (Outcome(key="spend", text="Spend one"), Outcome(key="done", text="Done"))


def ask(draft: Draft, prompt: Prompt, for_a_hit: bool = False) -> None:
    creature = draft.get(prompt.creature)
    prompt = addressed(prompt, creature)
    if prompts.is_open(prompt, creature, draft.room, draft.game):
        by = draft.actor.id if for_a_hit and not draft.by_gm else ""
        draft.put(replace(prompt, id=_new_id(draft, prompt), action=draft.action, at=draft.at, by=by))


def addressed(prompt: Prompt, creature: Entity | None) -> Prompt:
    """Only the GM answers for an enemy."""
    return prompt if isinstance(creature, Hunter) else replace(prompt, secret=True)


def _new_id(draft: Draft, prompt: Prompt) -> str:
    """Worked out and not drawn, so that the table's prompts are the same whatever secret ones there are."""
    seeds = (f"{draft.action} {prompt.creature} {prompt.question} {n}".encode() for n in count())
    ids = (hashlib.blake2b(seed, digest_size=9).hexdigest() for seed in seeds)
    return next(id for id in ids if id not in draft.versions and draft.get(id) is None)


def by_rule(draft: Draft, rule: PromptRule, creature: Creature, event: dict[str, int]) -> Prompt | None:
    """The prompt that this rule has for the creature, if it is one that the rule asks."""
    needs = Needs(rule.with_status, rule.with_life)
    if not prompts.meets(creature, needs) or not is_for(rule.side, creature):
        return None
    number, visible = numbers_of(creature, draft.game, event), statuses.known_to_table(creature.statuses)
    return Prompt(
        "",
        creature=creature.id,
        topic=rule.kind,
        text=formulas.fill_text(rule.text, number),
        secret=rule.with_status is not None and statuses.find(visible, rule.with_status) is None,
        needs=needs,
        check=Check(dice=rule.dice, grading=rule.grading, roll_under=rule.roll_under),
        bonus=formulas.evaluate(rule.bonus, number),
        dc=None if rule.dc is None else formulas.evaluate(rule.dc, number),
        outcomes=rule.outcomes,
    )


def after_damage(draft: Draft, before: Hunter | Horror, amount: int, critical: bool) -> None:
    creature = draft.creature(before.id)
    for rule in draft.game.prompts_after_damage:
        if rule.with_status and not statuses.find(creature.statuses, rule.with_status):
            continue  # as for most hits, so the rest is not worked out
        overflow = life.left_over(before, amount)
        happened = {
            "damage": amount > 0,
            "overflow": overflow > 0,
            "exactly_zero": 0 < before.hp == amount - before.temp_hp,
        }
        event = {"damage": amount, "critical": int(critical), "overflow": overflow}
        if happened[rule.when] and (prompt := by_rule(draft, rule, creature, event)):
            ask(draft, prompt, for_a_hit=True)


def offer_to_spend(draft: Draft, creature: Creature, key: str) -> None:
    offer = Prompt(
        "",
        creature=creature.id,
        topic="spend",
        subject=key,
        text=f"Spending {draft.game.counter_rules[key].name}",
        outcomes=_SPENDING,
        replaces=True,
    )
    ask(draft, offer)
