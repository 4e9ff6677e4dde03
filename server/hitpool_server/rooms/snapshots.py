"""A room's snapshots at one moment.

All but a few bytes of one are the same for everybody with that view. Those parts are encoded once and shared,
so a crowd that connects to a large room costs little more time or memory than one client.
"""

from typing import Any

from msgspec import Raw
from msgspec.structs import asdict, replace

from hitpool_rules.state import Actor
from hitpool_rules.views import Views
from hitpool_server.protocol import wire
from hitpool_server.protocol.frames import Snapshot, You

_GAP = b"\0"  # which JSON never holds


class Snapshots:
    """Make a new one whenever the views change."""

    __slots__ = ("_shared", "_views")

    def __init__(self, views: Views) -> None:
        self._views = views
        self._shared: dict[bool, tuple[bytes, bytes]] = {}
        """The view and the log as JSON, by whether they are the GM's."""

    def is_prepared(self, for_gm: bool) -> bool:
        return for_gm in self._shared

    def prepare(self, for_gm: bool) -> tuple[bytes, bytes]:
        """The slow part of `pieces`, to be done beforehand and off the event loop."""
        if for_gm not in self._shared:
            views, state = self._views, self._views.state
            view, log = (views.gm, state.gm_log) if for_gm else (views.table, state.table_log)
            fields = {name: wire.encode_items(value) for name, value in asdict(view).items()}
            lines = [Raw(wire.encode(line)) for line in log]
            self._shared[for_gm] = wire.encode(replace(view, **fields)), wire.encode(lines)
        return self._shared[for_gm]

    def pieces(self, actor: Actor, applied: list[str] | None = None, lost: bool = False) -> list[bytes]:
        """Joined, they are the JSON of a `Snapshot`."""
        for_gm = actor.role == "gm"
        view, log = self.prepare(for_gm)
        gap: Any = Raw(_GAP)
        frame = Snapshot(You(actor.role, actor.id or None), gap, gap, applied, lost and for_gm)
        start, middle, end = wire.encode(frame).split(_GAP)
        return [start, view, middle, log, end]
