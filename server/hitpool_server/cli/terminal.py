"""What the client commands print, and how they exit. Control characters in users' text are escaped."""

import io
import json
import os
import re
import sys
from enum import IntEnum
from typing import IO, Any

import click

# Control characters, line separators, changes of writing direction, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Exit(IntEnum):
    REFUSED = 1
    USAGE = 2
    UNREACHABLE = 3
    UNKNOWN = 4


class Failure(click.ClickException):
    def __init__(self, status: Exit, message: str) -> None:
        super().__init__(message)
        self.exit_code = status  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        remark(self.message)


def say(text: str) -> None:
    """Prints one line. If the reader has gone, as `head` does, the program ends quietly with status 0."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        print(_plain(text), flush=True)
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit from None


def say_json(value: object) -> None:
    say(json.dumps(value))


def remark(text: str) -> None:
    print(_plain(text), file=sys.stderr, flush=True)


def _plain(text: str) -> str:
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
