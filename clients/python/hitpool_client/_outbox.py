"""Commands that have no answer yet, oldest first. Each is encoded once, so a resend is the same bytes."""

import asyncio
import json
import secrets
from dataclasses import dataclass, field

from hitpool_client._errors import HitpoolError
from hitpool_client._http import Json

MOST_UNANSWERED = 100
FRAME_BYTES = 64 * 1024
ID_CHARACTERS = 64


@dataclass(frozen=True)
class Command:
    id: str
    text: str
    answer: asyncio.Future[Json] = field(default_factory=asyncio.Future)


def encode(kind: str, fields: Json) -> Command:
    """Refuses what the server could not answer by its id, which would be resent for ever."""
    id_ = fields.get("id", secrets.token_urlsafe(12))
    if not isinstance(id_, str) or not 1 <= len(id_) <= ID_CHARACTERS:
        raise HitpoolError("invalid", f"A command's id is text of 1 to {ID_CHARACTERS} characters.")
    if kind in ("hello", "ping"):
        raise HitpoolError("invalid", f"'{kind}' is not a command. The client sends it by itself.")
    frame = {**fields, "type": kind, "id": id_}
    try:
        text = json.dumps(frame, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(text.encode())
    except (TypeError, ValueError) as error:
        raise HitpoolError("invalid", f"The command cannot be written as JSON: {error}") from error
    if size > FRAME_BYTES:
        raise HitpoolError("limit", f"The command is {size:,} bytes, and may be {FRAME_BYTES:,}. Split it.")
    return Command(id_, text)


class Outbox:
    def __init__(self) -> None:
        self.commands: dict[str, Command] = {}
        self._places = asyncio.Semaphore(MOST_UNANSWERED)
        self._closed: HitpoolError | None = None

    async def add(self, command: Command) -> None:
        """Waits its turn for a place."""
        await self._places.acquire()
        if self._closed or command.id in self.commands:
            self._places.release()
            raise self._closed or HitpoolError("conflict", "A command with this id is on its way already.")
        self.commands[command.id] = command

    def settle(self, id_: str, answer: Json | HitpoolError) -> None:
        command = self.commands.pop(id_, None)
        if command is None:
            return
        self._places.release()
        if command.answer.cancelled():
            return
        if isinstance(answer, HitpoolError):
            command.answer.set_exception(answer)
        else:
            command.answer.set_result(answer)

    def close(self, error: HitpoolError) -> None:
        self._closed = error
        for id_ in list(self.commands):
            self.settle(id_, error)
