"""Everybody on this process who is connected to one room, and what they are sent.

A frame is encoded once for each view. Nothing here waits on a socket.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from hitpool_rules import limits
from hitpool_rules.change import Action
from hitpool_rules.state import Actor, Puts
from hitpool_rules.views import Views
from hitpool_server.protocol import wire
from hitpool_server.protocol.frames import Presence, Snapshot, Update, You
from hitpool_server.rooms.door import Door
from hitpool_server.rooms.gallery import Gallery
from hitpool_server.rooms.roll import Roll

STOP = 4401
"""The close code that tells a client not to come back."""
TRY_AGAIN = 1013

SPECTATORS = 2_000
MEMBER_CONNECTIONS = 100


class Guest(Protocol):
    """One connection."""

    key: str
    actor: Actor
    tab: str | None

    def send(self, frames: bytes) -> None: ...

    def send_snapshot(self, frame: bytes) -> None: ...

    def close(self, code: int) -> None: ...


def snapshot(views: Views, actor: Actor, applied: list[str] | None = None, lost: bool = False) -> Snapshot:
    you = You(actor.role, actor.id or None)
    if actor.role == "gm":
        return Snapshot(you, views.gm, list(views.state.gm_log), applied, lost)
    return Snapshot(you, views.table, list(views.state.table_log), applied)


class Audience:
    def __init__(self, share_presence: Callable[[list[str]], None]) -> None:
        self.gms: set[Guest] = set()
        self.players: set[Guest] = set()
        self.spectators = Gallery[Guest]()
        self.lost = False
        """The store has lost actions, and no GM has been told yet."""
        self.roll = Roll(share_presence)

    def __iter__(self) -> Iterator[Guest]:
        return iter([*self.gms, *self.players, *self.spectators])

    def __len__(self) -> int:
        return len(self.gms) + len(self.players) + len(self.spectators)

    def _group(self, guest: Guest) -> set[Guest] | Gallery[Guest]:
        role = guest.actor.role
        return self.gms if role == "gm" else self.spectators if role == "spectator" else self.players

    def enter(self, guest: Guest, views: Views, applied: list[str] | None = None, lost: bool = False) -> None:
        if guest.actor.id:
            devices = sum(other.actor.id == guest.actor.id for other in self._group(guest))
            limits.require_room(devices + 1, MEMBER_CONNECTIONS, "connections a member", "Close some tabs.")
        else:
            limits.require_room(len(self.spectators) + 1, SPECTATORS, "spectators a room", "Try again later.")
        guest.send_snapshot(wire.pack(snapshot(views, guest.actor, applied, lost or self.lost)))
        self.lost &= guest.actor.role != "gm"
        self._group(guest).add(guest)
        if not (guest.actor.id and guest in self.update_presence()):
            guest.send(self._presence(guest.actor.role == "gm"))

    def leave(self, guest: Guest) -> None:
        self._group(guest).discard(guest)
        if guest.actor.id:
            self.update_presence()

    def close(self, code: int) -> None:
        for guest in self:
            self._group(guest).discard(guest)
            guest.close(code)
        self.update_presence()

    def show(self, views: Views, steps: Sequence[tuple[Puts, Action]]) -> None:
        """Apply stored actions, and send each view its updates."""
        for_gm, for_table = [], []
        for puts, action in steps:
            gm_changes, table_changes = views.put(puts)
            lines = [action.gm_line] if action.gm_line else []
            views.state.gm_log.extend(lines)
            for_gm.append(wire.pack(Update(gm_changes, lines)))
            lines = [action.table_line] if action.table_line else []
            views.state.table_log.extend(lines)
            if table_changes or lines:
                for_table.append(wire.pack(Update(table_changes, lines)))
        _send(self.gms, b"".join(for_gm))
        if frames := b"".join(for_table):
            _send(self.players, frames)
            if self.spectators:
                self.spectators.send(frames)

    def reseat(self, views: Views, door: Door, everybody: bool = False) -> None:
        """Close connections whose token is gone. Send a snapshot where a role changed, or to everybody."""
        self.spectators.flush()
        for guest in self:
            actor = door.actors.get(guest.key)
            if actor == guest.actor and not everybody:
                continue
            self._group(guest).discard(guest)
            if actor is None:
                guest.close(STOP)
            else:
                guest.actor = actor
                guest.send_snapshot(wire.pack(snapshot(views, actor, lost=self.lost)))
                self._group(guest).add(guest)
        self.lost &= not self.gms
        self.update_presence()

    def hear_presence(self, process: str, names: list[str]) -> None:
        self.update_presence(share=self.roll.hear(process, names))

    def update_presence(self, share: bool = True) -> set[Guest]:
        """Tell those for whom presence has changed, and return them."""
        online, tabs = self.roll.online, self.roll.tabs
        members = {guest.actor.id for guest in (*self.gms, *self.players)}
        self.roll.call(members, {guest.tab for guest in self.gms if guest.tab}, share)
        told: set[Guest] = set()
        if (online, tabs) != (self.roll.online, self.roll.tabs):
            _send(told := set(self.gms), self._presence(for_gm=True))
        if online != self.roll.online:
            _send(self.players, frame := self._presence(for_gm=False))
            self.spectators.send(frame)
            told |= self.players
        return told

    def _presence(self, for_gm: bool) -> bytes:
        return wire.pack(Presence(self.roll.online, self.roll.tabs if for_gm and self.roll.tabs else None))


def _send(guests: set[Guest], frames: bytes) -> None:
    for guest in guests:
        guest.send(frames)
