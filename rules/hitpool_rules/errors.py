"""Refusals. Each has a stable code for programs and a message that tells a person what to do."""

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

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
