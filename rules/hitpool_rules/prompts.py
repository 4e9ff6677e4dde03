"""When a prompt still has a point. One that has lost it lapses, and the log says so."""

from msgspec.structs import replace

from hitpool_rules import statuses
from hitpool_rules.game.definition import Game
from hitpool_rules.numbers import counters_of
from hitpool_rules.state import Being, Creature, Entity, Hunter, Monster, Needs, Prompt, Room, life_of


def meets(creature: Creature, needs: Needs) -> bool:
    if needs.status and not (creature.statuses and statuses.find(creature.statuses, needs.status)):
        return False
    life = life_of(creature)
    return life != "dead" and needs.life in (None, life)


def is_open(prompt: Prompt, creature: Entity | None, room: Room, game: Game) -> bool:
    if not isinstance(creature, Being) or (isinstance(creature, Monster) and creature.sacrificed):
        return False
    if not prompt.secret and (prompt.needs.status or prompt.damages):
        # A hidden status of the same name must not keep it open.
        creature = replace(creature, statuses=tuple(each for each in creature.statuses if not each.hidden))
    if not meets(creature, prompt.needs):
        return False
    if not isinstance(creature, Hunter) and creature.encounter != room.encounter:
        return False
    if prompt.round and room.encounter is None:
        return False
    if prompt.topic == "status_damage":
        # A status that ran out with the turn still deals that turn's damage. One that was removed doesn't.
        return any(status.name in prompt.damages for status in creature.statuses)
    if prompt.topic not in ("recharge", "spend"):
        return True
    counter = counters_of(creature, game).get(prompt.subject)
    if counter is None or isinstance(creature, Monster):
        return False
    if prompt.topic == "recharge":
        return counter.value < (counter.max or 0)
    rule = game.counter_rules.get(prompt.subject)
    return bool(rule and rule.heals is not None and counter.value and creature.hp < creature.hp_limit)
