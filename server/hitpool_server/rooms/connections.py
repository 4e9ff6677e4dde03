"""Everybody on this process who is connected to one room, and what they are sent.

Nothing here waits on a socket.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from hitpool_rules import limits
from hitpool_rules.state import SPECTATOR, Actor
from hitpool_server.protocol import wire
from hitpool_server.protocol.frames import Presence
from hitpool_server.rooms.devices import DeviceNotes
from hitpool_server.rooms.outgoing import Outgoing
from hitpool_server.rooms.presence import PresenceTracker
from hitpool_server.rooms.snapshots import Snapshots
from hitpool_server.rooms.spectators import Spectators
from hitpool_server.rooms.tokens import TokenIndex

STOP = 4401
"""The close code that tells a client not to come back."""
TRY_AGAIN = 1013
"""The close code that tells a client to reconnect and resend."""

SPECTATORS = 2_000
MEMBER_CONNECTIONS = 100
MEMBERS_CONNECTIONS_IN_ALL = 500
CONNECTIONS_ALWAYS_ALLOWED = 3
"""For each member, however many the others have."""


class Client(Protocol):
    """One connection."""

    key: str
    """The digest of the token that it said hello with."""
    actor: Actor
    tab: str | None
    """The id of a GM's browser tab that offers to sync a tabletop."""
    token_id: str | None
    """None for the display link's token."""
    device_kind: str
    watching: bool
    """It asked to be a spectator, whoever's token it has."""
    outgoing: Outgoing

    def send(self, frames: bytes) -> None: ...

    def send_snapshot(self, pieces: Sequence[bytes]) -> None: ...

    def close(self, code: int) -> None: ...


class RoomConnections:
    def __init__(self, share_presence: Callable[[list[str]], None]) -> None:
        self.gms: set[Client] = set()
        self.players: set[Client] = set()
        self.spectators = Spectators[Client]()
        self.lost = False
        """The store has lost actions, and no GM has been told yet."""
        self.presence = PresenceTracker(share_presence)
        self.devices = DeviceNotes()
        # Members have a queue of their own, so that they never wait for a crowd's writes.
        self._to_members, self._to_spectators = Outgoing(), Outgoing()

    def __iter__(self) -> Iterator[Client]:
        return iter([*self.gms, *self.players, *self.spectators])

    def __len__(self) -> int:
        return len(self.gms) + len(self.players) + len(self.spectators)

    def _group(self, client: Client) -> set[Client] | Spectators[Client]:
        role = client.actor.role
        return self.gms if role == "gm" else self.spectators if role == "spectator" else self.players

    def add(
        self, client: Client, snapshots: Snapshots, applied: list[str] | None = None, lost: bool = False
    ) -> None:
        self._require_room_for(client.actor)
        client.outgoing = self._to_members if client.actor.id else self._to_spectators
        client.send_snapshot(snapshots.pieces(client.actor, applied, lost or self.lost))
        if client.actor.role == "gm":
            self.lost = False
        self._group(client).add(client)
        self._note_device(client)
        # A member's arrival may change presence, and then the broadcast reaches the newcomer too.
        already_told = self.update_presence() if client.actor.id else set()
        if client not in already_told:
            client.send(self._presence_frame(client.actor.role == "gm"))

    def _require_room_for(self, actor: Actor) -> None:
        if not actor.id:
            limits.require_room(len(self.spectators) + 1, SPECTATORS, "spectators a room", "Try again later.")
            return
        seated = (*self.gms, *self.players)
        own = sum(other.actor.id == actor.id for other in seated)
        limits.require_room(own + 1, MEMBER_CONNECTIONS, "connections a member", "Close some tabs.")
        if own >= CONNECTIONS_ALWAYS_ALLOWED:
            things = "connections for a room's members"
            limits.require_room(len(seated) + 1, MEMBERS_CONNECTIONS_IN_ALL, things, "Close some tabs.")

    def remove(self, client: Client) -> None:
        self._group(client).discard(client)
        self._note_device(client)
        if client.actor.id:
            self.update_presence()

    def _note_device(self, client: Client) -> None:
        if client.token_id:
            self.devices.see(client.token_id, client.device_kind)

    def note_devices_again(self) -> None:
        if self.devices.is_time_to_repeat():
            for client in (*self.gms, *self.players):
                self._note_device(client)

    def close(self, code: int) -> None:
        for client in self:
            self._group(client).discard(client)
            client.close(code)
        self.update_presence()

    def send(self, for_gm: bytes, for_table: bytes) -> None:
        _send(self.gms, for_gm)
        if for_table:
            _send(self.players, for_table)
            self.spectators.send(for_table)

    def reauthenticate(self, snapshots: Snapshots, tokens: TokenIndex, everybody: bool = False) -> None:
        """Close connections whose token is gone. Send a snapshot where a role changed, or to everybody."""
        self.spectators.flush()  # held updates must not arrive after a snapshot that already includes them
        for client in self:
            actor = tokens.actors.get(client.key)
            if actor and client.watching:
                actor = SPECTATOR
            if actor == client.actor and not everybody:
                continue
            self._group(client).discard(client)
            if actor is None:
                client.token_id = None  # so that closing leaves no note of a token that is gone
                client.close(STOP)
            else:
                client.actor = actor
                client.send_snapshot(snapshots.pieces(actor, lost=self.lost))
                self._group(client).add(client)
        if self.gms:
            self.lost = False
        self.update_presence()

    def receive_presence(self, process: str, names: list[str]) -> None:
        self.update_presence(share=self.presence.record_peer(process, names))

    def update_presence(self, share: bool = True) -> set[Client]:
        """Send presence to the clients for whom it has changed, and return the members among them.

        With `share`, also tell the other processes who is connected to this one.
        """
        online, tabs = self.presence.online, self.presence.tabs
        seated = (*self.gms, *self.players)
        self.presence.refresh(
            members={client.actor.id for client in seated},
            tabs={client.tab for client in self.gms if client.tab},
            devices={client.token_id for client in seated if client.token_id},
            share=share,
        )
        told: set[Client] = set()
        if (online, tabs) != (self.presence.online, self.presence.tabs):
            _send(told := set(self.gms), self._presence_frame(for_gm=True))
        if online != self.presence.online:
            _send(self.players, frame := self._presence_frame(for_gm=False))
            self.spectators.send(frame)
            told |= self.players
        return told

    def _presence_frame(self, for_gm: bool) -> bytes:
        return wire.pack(
            Presence(self.presence.online, self.presence.tabs if for_gm and self.presence.tabs else None)
        )


def _send(clients: set[Client], frames: bytes) -> None:
    for client in clients:
        client.send(frames)
