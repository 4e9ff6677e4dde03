"""Refusals. Each has a stable code for programs and a message that tells a person what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Code = Literal[
    "invalid",  # wrong shape, type or range
    "unauthorized",  # no token, or one that is not known
    "forbidden",  # a known member who may not do this
    "not_found",  # never existed, is gone, or is a secret
    "conflict",  # the room's state has moved on, or doesn't allow it
    "rule",  # the game's rules say no
    "limit",  # a documented cap
    "rate_limited",  # too many, too fast
    "unavailable",  # the store didn't answer, so the outcome is unknown
]


class Refusal(Exception):
    """A request was turned down, and nothing changed."""

    def __init__(self, code: Code, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
        self.field = field
        """The path of the field that is at fault, if one is, such as `max_hp` or `rolls[1]`."""


@contextmanager
def about_field(field: str) -> Iterator[None]:
    """A refusal from within is about this field of the command."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise
