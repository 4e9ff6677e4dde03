"""Log lines. Each is written for its audience when the action happens, so a reveal uncovers no past."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

RECENT_LINES = 50


class Line(Struct, frozen=True, omit_defaults=True):
    id: str
    """The action."""
    kind: str
    """The command."""
    at: Annotated[int, Meta(ge=0, lt=2**47)]
    """Unix time in milliseconds."""
    by: str
    by_name: str
    text: str
    """What happened, as a sentence. For `announce`, the announcement itself."""
    targets: tuple[str, ...] | None = None
    amount: int | None = None
    source: str | None = None
    """The creature that dealt it."""
    waiting_for: Literal["payment", "approval"] | None = None
    """For damage that left a hit waiting."""
    encounter: str | None = None
    """The one that it starts or ends."""
    undoes: str | None = None
    undoable: bool = False
    """Whether `undo` applies to this kind of action: for the GM, or in the table's log for its author."""
    applied: dict[str, int] | None = None
    """GM only: each creature's real change in HP."""
    repeats: str | None = None
    """GM only: an action seconds earlier, by somebody else, that this may be a second entry of."""
