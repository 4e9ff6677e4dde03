"""Which tokens a room accepts, and whom each one stands for."""

from hitpool_rules.decide.seats import actor_of
from hitpool_rules.errors import Refusal
from hitpool_rules.state import ACCESS, SPECTATOR, Actor, Member, Puts, State
from hitpool_server.chance import digest


def affects_token_index(puts: Puts, state: State) -> bool:
    """Whether these puts, not yet applied to `state`, touch a member or the room's shared secrets."""
    return (
        ACCESS in puts
        or Member in map(type, puts.values())
        or not state.members.keys().isdisjoint(puts.keys())
    )


class TokenIndex:
    """Made anew whenever the members or the room's secrets change. Its keys are tokens' digests."""

    __slots__ = ("actors", "ids", "waiting")

    def __init__(self, state: State) -> None:
        self.actors = {digest(state.access.watch_token): SPECTATOR}
        self.waiting: set[str] = set()
        """Tokens from seat requests, which give no access until a GM approves them."""
        self.ids: dict[str, str] = {}
        """The id of each member's token, waiting or not."""
        for member in state.members.values():
            actor = actor_of(member)
            for token in member.tokens:
                self.ids[token.digest] = token.id
                if token.waiting:
                    self.waiting.add(token.digest)
                else:
                    self.actors[token.digest] = actor

    def authenticate(self, key: str) -> Actor:
        if (actor := self.actors.get(key)) is None:
            raise Refusal(
                "unauthorized", "This link doesn't open this room, or no longer does. Ask for a new one."
            )
        return actor
