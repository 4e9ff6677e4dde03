"""Which secrets open a room, and as whom."""

from hitpool_rules.decide.seats import actor_of
from hitpool_rules.errors import Refusal
from hitpool_rules.state import ACCESS, SPECTATOR, Actor, Member, Puts, State
from hitpool_server.chance import digest


def changes_who_is_let_in(puts: Puts, state: State) -> bool:
    return any(id == ACCESS or id in state.members or type(new) is Member for id, new in puts.items())


class Door:
    """Made anew whenever the members or the room's secrets change. Its keys are tokens' digests."""

    __slots__ = ("actors", "waiting")

    def __init__(self, state: State) -> None:
        self.actors = {digest(state.access.watch_token): SPECTATOR}
        self.waiting: set[str] = set()
        for member in state.members.values():
            actor = actor_of(member)
            for token in member.tokens:
                if token.waiting:
                    self.waiting.add(token.digest)
                else:
                    self.actors[token.digest] = actor

    def admit(self, key: str) -> Actor:
        if (actor := self.actors.get(key)) is None:
            raise Refusal(
                "unauthorized", "This link doesn't open this room, or no longer does. Ask for a new one."
            )
        return actor
