"""The frames of the protocol, apart from commands."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from hitpool_rules.commands import Id, Result
from hitpool_rules.errors import Code
from hitpool_rules.log import Line
from hitpool_rules.state import Role
from hitpool_rules.views.shapes import GmView, TableView

FRAME_BYTES = 64 * 1024
UPLOAD_BYTES = 20 * 1024 * 1024
MOST_PENDING = 1_000


class Frame(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Hello(Frame, frozen=True):
    token: str
    pending: Annotated[list[Id], Meta(max_length=MOST_PENDING)] | None = None
    last: Id | None = None
    """The newest log line that the client holds."""
    tab: Id | None = None
    """A random id for a GM's browser tab that wants to sync a tabletop."""
    watch: bool = False
    """Connect as a spectator whoever's token this is, so that a display can never show the GM's view."""
    last_at: int | None = None
    """The `at` of the line `last`, which tells one that has been trimmed from one that the store has lost."""


class Ping(Frame, frozen=True):
    pass


class Pong(Frame, frozen=True):
    pass


class You(Struct, frozen=True, omit_defaults=True):
    role: Role
    member: str | None = None


class Snapshot(Frame, frozen=True):
    you: You
    view: GmView | TableView
    log: list[Line]
    applied: list[str] | None = None
    """Those of the hello's `pending` that are already stored."""
    lost: bool = False
    """GM only: the store has lost actions that it had acknowledged."""


class Update(Frame, frozen=True):
    changes: dict[str, Any]
    log: list[Line]


class Ack(Frame, frozen=True):
    id: str
    action: str
    result: Result


class Error(Frame, frozen=True):
    code: Code
    message: str
    id: str | None = None
    field: str | None = None
    """The path of the field at fault, such as `max_hp` or `commands[2].amount`."""


class Presence(Frame, frozen=True):
    online: list[str]
    tabs: list[str] | None = None
    """GM only: the `tab` of each connection that gave one."""
