"""Resting, by the kinds of rest that the game has."""

from hitpool_rules import limits, steps
from hitpool_rules.commands import Rest
from hitpool_rules.decide import asking, news
from hitpool_rules.decide.combat import in_the_fight, with_own_hp
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.game.words import listed
from hitpool_rules.state import Horror, Hunter
from hitpool_rules.steps.resting import can_rest


def rest(draft: Draft, command: Rest) -> None:
    game = draft.game
    if (rule := game.rest_rule(command.kind)) is None:
        kinds = listed([each.key for each in game.rests], "or")
        raise Refusal("invalid", f"{game.name} has no rest called “{command.kind}”. Use {kinds}.", "kind")
    targets = [with_own_hp(draft, each) for each in in_the_fight(draft, command.targets or draft.room.party)]
    for target in targets:
        rested = draft.apply(target, steps.Rest(command.kind, _to_clear(command.clear, target)))
        if rule.spends and can_rest(target, rule):
            asking.offer_to_spend(draft, rested, rule.spends)

    def text(told: list[Hunter] | list[Hunter | Horror]) -> str:
        line = f"{rule.name} for {names(told) or 'nobody'}"
        unable = [creature for creature in told if not can_rest(creature, rule)]
        return f"{line}. It does nothing for {names(unable)}, with no {game.words.hp}" if unable else line

    draft.tell_gm(text(targets), targets)
    if hunters := [target for target in targets if isinstance(target, Hunter)]:
        draft.tell_table(text(hunters), hunters)
    news.tell(draft)


def _to_clear(statuses: tuple[str, ...], creature: Hunter | Horror) -> tuple[str, ...]:
    """A short list is recorded whole, since an undo may bring back a status that is on it.

    A long one would be recorded once for each creature, so each keeps only the statuses that it has.
    """
    if len(statuses) <= limits.STATUSES_PER_CREATURE:
        return statuses
    borne = {status.name.casefold() for status in creature.statuses}
    return tuple(name for name in statuses if name.casefold() in borne)
