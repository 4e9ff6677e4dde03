"""Letting prompts lapse: those that have lost their point, and the oldest where there are too many.

A prompt never vanishes unseen: the log says that it was passed over. Too many prompts never refuse a hit, as
that would tell a player how many secret ones are waiting.

The limits hold for each of four groups apart: public or secret, and raised by a player's hit or not. So the
table's prompts don't depend on the secret ones, and no player can push out what the GM or a turn has asked.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hitpool_rules import limits, prompts
from hitpool_rules.draft import Draft
from hitpool_rules.state import GAME, ROOM, Being, Prompt

_MOST_LAPSES_TOLD = 4


class _Group(NamedTuple):
    secret: bool
    by_players: bool


def lapse_the_stale(draft: Draft) -> None:
    """Call it last."""
    if not draft.state.prompts and Prompt not in map(type, draft.puts.values()):
        return
    asked_again: set[tuple[str, str]] = set()
    stale = []
    for prompt in reversed(_oldest_first(draft, _possibly_stale(draft))):
        if (
            not prompts.is_open(prompt, draft.get(prompt.creature), draft.room, draft.game)
            or (asked_again and (prompt.creature, prompt.question) in asked_again)
            or _is_overtaken(prompt, draft)
        ):
            stale.append(prompt)
            draft.remove(prompt.id)
        elif prompt.replaces:
            asked_again.add((prompt.creature, prompt.question))
    tell_of_lapses(draft, [*reversed(stale), *remove_the_excess(draft)])


def _possibly_stale(draft: Draft) -> list[Prompt]:
    """Those of the creatures that the action touched, unless it changed the fight or the game."""
    if GAME in draft.puts or (ROOM in draft.puts and draft.room.encounter != draft.state.room.encounter):
        return draft.prompts()
    return draft.prompts_of({*draft.versions, *_newly_asked(draft)})


def _newly_asked(draft: Draft) -> set[str]:
    return {each.creature for each in draft.puts.values() if isinstance(each, Prompt)}


def _oldest_first(draft: Draft, waiting: Iterable[Prompt]) -> list[Prompt]:
    puts = draft.puts
    return sorted(waiting, key=lambda prompt: (prompt.id in puts, prompt.at, prompt.id))


def _is_overtaken(prompt: Prompt, draft: Draft) -> bool:
    """A fight puts an end to resting, and a rest to whatever a fight left unanswered."""
    if draft.kind == "start_encounter":
        return prompt.topic == "spend"
    has_rested = draft.kind == "rest" and prompt.creature in draft.versions
    return has_rested and prompt.action != draft.action and prompt.needs.life != "dying"


def remove_the_excess(draft: Draft) -> list[Prompt]:
    """Makes room for the prompts that the action has raised or brought back, and returns those that went."""
    if not (asked := _newly_asked(draft)):
        return []
    removed: list[Prompt] = []
    on_creatures = defaultdict(list)
    for prompt in draft.prompts_of(asked):
        on_creatures[prompt.creature, _group_of(prompt)].append(prompt)
    for waiting in on_creatures.values():
        removed += _cut_down(draft, waiting, limits.PROMPTS_PER_CREATURE)

    grown = {_group_of(each) for each in draft.puts.values() if isinstance(each, Prompt)}
    in_room = draft.prompts()
    for group in sorted(grown):
        waiting = [prompt for prompt in in_room if _group_of(prompt) == group]
        removed += _cut_down(
            draft, waiting, limits.PROMPTS_FROM_PLAYERS if group.by_players else limits.PROMPTS
        )
    return removed


def _group_of(prompt: Prompt) -> _Group:
    return _Group(prompt.secret, bool(prompt.by))


def _cut_down(draft: Draft, waiting: Sequence[Prompt], most: int) -> list[Prompt]:
    """Whoever has raised the most loses their oldest, so a flood pushes out only its own."""
    if len(waiting) <= most:
        return []
    by_player: dict[str, deque[Prompt]] = defaultdict(deque)
    for prompt in _oldest_first(draft, waiting):
        by_player[prompt.by].append(prompt)
    removed = [max(by_player.values(), key=len).popleft() for _ in range(len(waiting) - most)]
    for prompt in removed:
        draft.remove(prompt.id)
    return removed


def tell_of_lapses(draft: Draft, lapsed: list[Prompt]) -> None:
    if lapsed:
        draft.add_news(True, _passed_over(draft, lapsed))
    if public := [prompt for prompt in lapsed if not prompt.secret]:
        draft.add_news(False, _passed_over(draft, public))


def _passed_over(draft: Draft, lapsed: list[Prompt]) -> str:
    told = []
    for prompt in lapsed[:_MOST_LAPSES_TOLD]:
        creature = draft.get(prompt.creature) or draft.state.entities.get(prompt.creature)
        told.append(f"{prompt.text} for {creature.name if isinstance(creature, Being) else 'nobody'}")
    untold = len(lapsed) - len(told)
    return f"Passed over: {'; '.join(told)}" + (f"; and {untold} more" if untold else "")
