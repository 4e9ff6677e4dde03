"""What a server does for its clients, whichever way they reach it.

A token is checked while its command is being decided, against the same state. If it were checked earlier, a
command could be stored after its token had been revoked.
"""

import logging
from collections.abc import Callable, Sequence

from msgspec import Raw, Struct
from msgspec.structs import replace

from hitpool_rules.bestiary.draft import BestiaryDraft
from hitpool_rules.change import Action, Chance, Change
from hitpool_rules.commands import Command, Import, RenameRoom, TakeTabletop
from hitpool_rules.decide import decide, seats, uses_bestiary
from hitpool_rules.decide.games import shipped_game
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import ACCESS, ROOM, Access, Actor, Member, MemberRole, State, Token, writer_id
from hitpool_server import bestiaries, games
from hitpool_server.chance import digest
from hitpool_server.long_work import off_loop
from hitpool_server.protocol import wire
from hitpool_server.protocol.bodies import RoomName
from hitpool_server.protocol.frames import Ack
from hitpool_server.rooms import codec, losses
from hitpool_server.rooms.budget import room_budget
from hitpool_server.rooms.codec import receipt_key
from hitpool_server.rooms.live import LiveRoom, NoSuchRoom
from hitpool_server.rooms.player_shares import PlayerShares
from hitpool_server.rooms.registry import Registry
from hitpool_server.rooms.requests import Write, is_long
from hitpool_server.settings import DEFAULT_ROOM_MIB
from hitpool_server.stores import Commit, Store
from hitpool_server.throttle import Throttle

_log = logging.getLogger("hitpool")

PAGE_LINES = 100
_BURST_SECONDS = 4  # a member may send this many seconds' worth at once: 200 commands at the default rate
JOINS_AT_ONCE = 60
_SECONDS_BETWEEN_JOINS = 600
FIRST_LABEL = "First device"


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


class Host:
    def __init__(
        self, store: Store, chance: Chance, rate_limit: float, room_mib: float = DEFAULT_ROOM_MIB
    ) -> None:
        self.store = store
        self.chance = chance
        budget = self._budget = room_budget(room_mib)
        self.rooms = Registry(store, budget, PlayerShares(budget) if rate_limit else None)
        self.key = ""
        """The host key, once the store is open."""
        self.commands = Throttle(rate_limit, max(1, rate_limit * _BURST_SECONDS))
        self.joins = Throttle(1 / _SECONDS_BETWEEN_JOINS if rate_limit else 0, JOINS_AT_ONCE)
        """For each invite and address, so that one holder of an invite can't take every seat."""

    # Rooms

    async def create_room(self, name: str, game_id: str | None = None) -> NewRoom:
        game = shipped_game(game_id or games.DEFAULT, games.shipped())
        return await self.store_new_room(lambda gm: [seats.open_room(name, gm, self.chance, game)])

    async def store_new_room(self, opening: Callable[[Member], list[Change]]) -> NewRoom:
        """`opening` gets the new GM, and returns the room's history, which is stored in one step."""
        secret = self.chance.new_secret()
        gm = Member(self.chance.new_id(), "GM", "gm", (self.token(FIRST_LABEL, secret),))
        history = opening(gm)
        id = self.chance.new_id()
        access = next(change.puts[ACCESS] for change in reversed(history) if ACCESS in change.puts)
        assert isinstance(access, Access)
        commit = Commit("", (), [codec.to_entry(change) for change in history])
        if await self.store.commit(id, commit):
            raise Refusal("conflict", "The new room's id was taken. Try again.")
        _log.info("Room %s was made", id)
        return NewRoom(id, IssuedToken(gm.id, "gm", secret, gm.tokens[0].id), access)

    async def list_rooms(self) -> list[RoomName]:
        rooms = await self.store.rooms(ROOM)
        return [
            RoomName(id, codec.room_name(room), await self._last_played(id)) for id, room in rooms.items()
        ]

    async def _last_played(self, room: str) -> int | None:
        """When the table was last told of anything. Preparing a fight, or opening the room, isn't playing."""
        lines = await self.store.page(room, "table", None, 1)
        return codec.time_of(lines[0]) if lines else None

    async def rename_room(self, id: str, name: str) -> None:
        command = RenameRoom(id=self.chance.new_id(), name=name)
        await self.rooms.get(id).write(
            Write(
                lambda state, _: decide(state, seats.first_gm(state), command, self.chance),
                receipt_key("host", command.id),
            )
        )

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

    async def has_lost(self, room: LiveRoom, action: str, at: int | None) -> bool:
        """Whether the store has lost this action, which a GM has seen."""
        if any(line.id == action for line in list(room.views.state.gm_log)):
            return False
        async with room.reading:
            return await losses.is_lost(self.store, room.id, action, at)

    async def log_page(self, room: LiveRoom, actor: Actor, before: str | None) -> list[Line]:
        async with room.reading:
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

        if needs_bestiary := uses_bestiary(sender, command):
            await bestiaries.load(room.views.state.game)

        def decision(state: State, past: Sequence[Action]) -> Change:
            actor = room.tokens.authenticate(key)
            require_within_rate_limit(allowed)
            bestiary = None
            if needs_bestiary:
                shipped = bestiaries.of_game(state.game).entries
                bestiary = BestiaryDraft(room.bestiary.entries, shipped, self._budget["bestiary"])
            elif actor.role != sender.role and uses_bestiary(actor, command):
                raise Refusal("conflict", "Your role has just changed. Send that again.")
            change = decide(state, actor, command, self.chance, past, games.shipped(), bestiary)
            if isinstance(command, TakeTabletop):
                _require_no_other_writer(state, command, room.connections.presence.tabs)
            return change

        json = await off_loop(_encode_import, command) if type(command) is Import else wire.encode(command)
        write = Write(
            decision,
            receipt_key(sender.id, command.id),
            codec.fingerprint(json),
            sender.id,
            command,
            allowed and is_long(command, len(json)),
            needs_bestiary,
        )
        receipt = await room.write(write)
        return Ack(command.id, receipt.action, receipt.result)

    def token(self, label: str, secret: str) -> Token:
        return Token(self.chance.new_id(), label, digest(secret))


def _encode_import(command: Import) -> bytes:
    """As `wire.encode` does, but a row at a time, so that other threads can run in between."""
    return wire.encode(replace(command, rows=[Raw(wire.encode(row)) for row in command.rows]))


def _require_no_other_writer(state: State, command: TakeTabletop, connected_tabs: list[str]) -> None:
    writer = state.writers.get(writer_id(command.tabletop))
    if writer and writer.tab != command.tab and writer.tab in connected_tabs:
        raise Refusal("conflict", "Another tab is syncing this tabletop. This one takes over when it closes.")


def require_within_rate_limit(allowed: bool) -> None:
    if not allowed:
        raise Refusal("rate_limited", "That is too many commands at once. Wait a moment, then send it again.")
