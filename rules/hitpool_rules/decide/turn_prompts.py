"""What is asked of a creature as its turn begins or ends."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hitpool_rules import statuses
from hitpool_rules.decide import asking, news
from hitpool_rules.draft import Draft
from hitpool_rules.game.base import Moment
from hitpool_rules.game.counters import RECHARGE_DIE
from hitpool_rules.game.definition import Game
from hitpool_rules.game.prompts import Check, Outcome
from hitpool_rules.game.words import listed
from hitpool_rules.lineup import gets_turns
from hitpool_rules.numbers import counters_of
from hitpool_rules.state import Being, Count, Creature, Hunter, Needs, Prompt, TurnMove, is_turn_row, life_of
from hitpool_rules.statuses import Status


def ask_for(draft: Draft, move: TurnMove) -> None:
    for count in move.counts:
        holder = draft.get(count.creature)
        if not isinstance(holder, Being) or is_turn_row(holder):
            continue
        for creature in filter(gets_turns, draft.with_squad(holder)):
            if count.begins:
                news.tell_of_falling_values(draft, creature)
            for prompt in _questions(draft, creature, count):
                if not _is_answered(prompt, creature, count):
                    asking.ask(draft, replace(prompt, round=count.round, move=move.number, replaces=True))


def ask_outside_a_fight(draft: Draft, hunter: Hunter) -> None:
    """With no turns to wait for, the dying are asked at once, and again after each answer."""
    if life_of(hunter) != "dying":
        return
    waiting = {prompt.topic for prompt in draft.prompts_of({hunter.id}) if not prompt.round}
    for rule in draft.game.prompts:
        is_due = rule.when == "turn_start" and rule.with_life == "dying" and rule.kind not in waiting
        if is_due and (prompt := asking.by_rule(draft, rule, hunter, {})):
            asking.ask(draft, prompt)


def _is_answered(prompt: Prompt, creature: Creature, count: Count) -> bool:
    return creature.answered_rounds.get(asking.addressed(prompt, creature).question, 0) >= count.round


def _questions(draft: Draft, creature: Creature, count: Count) -> Iterator[Prompt]:
    game = draft.game
    moment: Moment = "turn_start" if count.begins else "turn_end"
    for rule in game.prompts:
        if rule.when == moment and (prompt := asking.by_rule(draft, rule, creature, {})):
            yield prompt
    if count.begins:
        yield from _recharges(creature, game)
        return
    # A status that runs out with this turn still deals this turn's damage.
    during_turn = statuses.active(draft.state.creatures.get(creature.id, creature).statuses)
    damages = [
        each for each in _damages(creature, during_turn, game) if not _is_answered(each, creature, count)
    ]
    yield from damages
    checked_later = {name for prompt in damages for name in prompt.damages}
    yield from ending_checks(creature, [s for s in during_turn if s.name not in checked_later], game)


def _recharges(creature: Creature, game: Game) -> Iterator[Prompt]:
    for key, counter in counters_of(creature, game).items():
        if counter.recharge and counter.max:
            yield Prompt(
                "",
                creature=creature.id,
                topic="recharge",
                subject=key,
                text=f"Is {counter.name or key} back?",
                check=Check(dice=f"1d{RECHARGE_DIE}"),
                dc=counter.recharge,
                outcomes=(
                    Outcome(key="success", text="Recharged", add={key: counter.max}),
                    Outcome(key="failure", text="Not yet"),
                ),
            )


def _damages(creature: Creature, borne: list[Status], game: Game) -> Iterator[Prompt]:
    """All of it lands as one hit, except that what is hidden can't be asked of a player with the rest."""
    for hidden in (False, True) if game.turns.status_damage == "turn_end" else ():
        damages = {
            s.name: damage for s in borne if s.hidden == hidden and (damage := statuses.damage_of(s, game))
        }
        if damages:
            yield Prompt(
                "",
                creature=creature.id,
                topic="status_damage",
                subject="hidden" if hidden else "",
                text=f"{listed(list(damages))} damage",
                secret=hidden,
                damages=damages,
            )


def ending_checks(creature: Creature, borne: Iterable[Status], game: Game) -> Iterator[Prompt]:
    if (check := game.turns.ending_check) is None:
        return
    for status in borne:
        if status.save_ends or (check.ends_damage and statuses.damage_of(status, game)):
            yield Prompt(
                "",
                creature=creature.id,
                topic="status_end",
                subject=status.name,
                text=f"{check.name} to end {status.name}",
                secret=status.hidden,
                needs=Needs(status.name),
                check=Check(dice=check.dice),
                dc=check.dc,
                outcomes=(
                    Outcome(key="success", text="It ends", clear=(status.name,)),
                    Outcome(key="failure", text="It goes on"),
                ),
            )
