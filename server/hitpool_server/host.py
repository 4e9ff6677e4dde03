"""What a server does for its clients, whichever way they reach it.

A token is checked while its command is being decided, against the same state. If it were checked earlier, a
command could be stored after its token had been revoked.
"""

import hmac
import logging
from collections.abc import Callable, Sequence

from msgspec import Struct

from hitpool_rules.change import Action, Chance, Change
from hitpool_rules.commands import Command, TakeTabletop, Undo
from hitpool_rules.decide import decide, seats
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import ACCESS, ROOM, Access, Actor, Member, MemberRole, State, Token, writer_id
from hitpool_server.chance import digest, same_secret
from hitpool_server.protocol.bodies import Join, NewToken, SeatRequest
from hitpool_server.protocol.frames import Ack
from hitpool_server.rooms import codec
from hitpool_server.rooms.live import LiveRoom, NoSuchRoom
from hitpool_server.rooms.registry import Registry
from hitpool_server.stores import Commit, Store
from hitpool_server.throttle import Throttle

_log = logging.getLogger("hitpool")

PAGE_LINES = 100
_BURST_SECONDS = 4  # a member may send this many seconds' worth at once: 200 commands at the default rate
_FIRST_LABEL = "First device"


class IssuedToken(Struct, frozen=True):
    """A new token. This is the only time that the server has it in the clear."""

    member: str
    role: MemberRole
    token: str
    token_id: str


class NewRoom(Struct, frozen=True):
    id: str
    gm: IssuedToken
    access: Access


def receipt_key(member: str, command_id: str) -> str:
    return f"{member} {command_id}"


class Host:
    def __init__(self, store: Store, chance: Chance, rate_limit: float) -> None:
        self.store = store
        self.chance = chance
        self.rooms = Registry(store)
        self.key = ""
        """The host key, once the store is open."""
        self.commands = Throttle(rate_limit, max(1, rate_limit * _BURST_SECONDS))

    # Rooms

    async def create_room(self, name: str) -> NewRoom:
        return await self.store_new_room(lambda gm: [seats.open_room(name, gm, self.chance)])

    async def store_new_room(self, opening: Callable[[Member], list[Change]]) -> NewRoom:
        """`opening` gets the new GM, and returns the room's history. Its last change puts the entities."""
        secret = self.chance.new_secret()
        gm = Member(self.chance.new_id(), "GM", "gm", (self._token(_FIRST_LABEL, secret),))
        history = opening(gm)
        id, access = self.chance.new_id(), history[-1].puts[ACCESS]
        assert isinstance(access, Access)
        commit = Commit("", (), [codec.to_entry(change) for change in history])
        if await self.store.commit(id, commit):
            raise Refusal("conflict", "The new room's id was taken. Try again.")
        _log.info("Room %s was made", id)
        return NewRoom(id, IssuedToken(gm.id, "gm", secret, gm.tokens[0].id), access)

    async def room_names(self) -> dict[str, str]:
        return {id: codec.room_name(room) for id, room in (await self.store.rooms(ROOM)).items()}

    async def delete_room(self, id: str) -> None:
        room = self.rooms.get(id)
        if not await self.store.delete(id):
            raise NoSuchRoom
        room.check_head_soon()
        _log.info("Room %s was deleted", id)

    async def current(self, id: str) -> LiveRoom:
        room = self.rooms.get(id)
        await room.refresh()
        return room

    async def authenticate(self, id: str, token: str) -> tuple[LiveRoom, Actor]:
        room = await self.current(id)
        return room, room.tokens.authenticate(digest(token))

    async def has_action(self, room: LiveRoom, action: str) -> bool:
        recent = any(line.id == action for line in room.views.state.gm_log)
        return recent or bool(await self.store.entries(room.id, [action]))

    async def log_page(self, room: LiveRoom, actor: Actor, before: str | None) -> list[Line]:
        page = await self.store.page(room.id, "gm" if actor.role == "gm" else "table", before, PAGE_LINES)
        if page is None:
            raise Refusal("not_found", "There is no such action in this room's log.")
        return list(map(codec.line, page))

    # Commands

    async def command(
        self, room: LiveRoom, key: str, sender: Actor, command: Command, throttled: bool = True
    ) -> Ack:
        """Run a command from the holder of the token whose digest is `key`."""
        allowed = not throttled or self.commands.take(sender.id or room.id)

        def decision(state: State, past: Sequence[Action]) -> Change:
            actor = room.tokens.authenticate(key)
            _require_within_rate_limit(allowed)
            change = decide(state, actor, command, self.chance, past)
            if isinstance(command, TakeTabletop):
                _require_no_other_writer(state, command, room.connections.presence.tabs)
            return change

        undoes = command.action if isinstance(command, Undo) else None
        receipt = await room.write(
            decision, receipt_key(sender.id, command.id), codec.fingerprint(command), undoes
        )
        return Ack(command.id, receipt.action, receipt.result)

    # Seats

    async def join(self, room: LiveRoom, join: Join) -> IssuedToken:
        # A retry must get the same token, but only its digest is stored. So the token is derived from the
        # invite and the request's id, and can be worked out again.
        seed = f"{room.id} {join.id or self.chance.new_secret()}"
        secret = hmac.digest(join.invite.encode(), seed.encode(), "sha256").hex()[:36]
        player = Member(self.chance.new_id(), join.name, "player", (self._token(_FIRST_LABEL, secret),))

        def decision(state: State, _: Sequence[Action]) -> Change:
            require_invite(state, join.invite)
            return seats.join(state, player, self.chance)

        await room.write(decision, receipt_key("join", digest(secret)), codec.fingerprint(join.name))
        return _issued_token(room, secret)

    async def add_token(self, room: LiveRoom, key: str | None, wanted: NewToken) -> IssuedToken:
        """`key` is the digest of the asker's token, or None if the asker gave the host key."""
        secret = self.chance.new_secret()
        token = self._token(wanted.label, secret)

        def decision(state: State, _: Sequence[Action]) -> Change:
            if key is None:
                gms = sorted(member.id for member in state.members.values() if member.role == "gm")
                if wanted.member not in (None, *gms):
                    raise Refusal(
                        "forbidden", "The host key opens only a GM's seat. Use a GM's link for others."
                    )
                actor = seats.actor_of(state.members[wanted.member or gms[0]])
            else:
                actor = room.tokens.authenticate(key)
            if actor.role == "spectator":
                raise Refusal("forbidden", "This link is for watching. Ask the GM for an invite to play.")
            _require_within_rate_limit(self.commands.take(actor.id))
            # The host key is the last way back in for a GM who has lost every link. So if the member is
            # at the limit of tokens, one is evicted to make room.
            return seats.add_token(
                state, actor, wanted.member or actor.id, token, self.chance, evict=key is None
            )

        await room.write(decision, receipt_key("token", token.id))
        return _issued_token(room, secret)

    async def request_seat(self, room: LiveRoom, request: SeatRequest) -> IssuedToken:
        secret = self.chance.new_secret()
        token = self._token(request.label, secret)

        def decision(state: State, _: Sequence[Action]) -> Change:
            require_invite(state, request.invite)
            _require_within_rate_limit(self.commands.take(room.id))
            return seats.request_seat(state, request.member, token, self.chance)

        await room.write(decision, receipt_key("token", token.id))
        return _issued_token(room, secret)

    def _token(self, label: str, secret: str) -> Token:
        return Token(self.chance.new_id(), label, digest(secret))


def require_invite(state: State, invite: str) -> None:
    if not same_secret(invite, state.access.invite):
        raise Refusal(
            "unauthorized", "This invite is wrong, or has been replaced. Ask the GM for the current one."
        )


def _require_no_other_writer(state: State, command: TakeTabletop, connected_tabs: list[str]) -> None:
    writer = state.writers.get(writer_id(command.tabletop))
    if writer and writer.tab != command.tab and writer.tab in connected_tabs:
        raise Refusal("conflict", "Another tab is syncing this tabletop. This one takes over when it closes.")


def _require_within_rate_limit(allowed: bool) -> None:
    if not allowed:
        raise Refusal("rate_limited", "That is too many commands at once. Wait a moment, then send it again.")


def _issued_token(room: LiveRoom, secret: str) -> IssuedToken:
    key = digest(secret)
    for member in room.views.state.members.values():
        for token in member.tokens:
            if token.digest == key:
                return IssuedToken(member.id, member.role, secret, token.id)
    raise Refusal("conflict", "That seat has been removed since. Start again from the invite.")
