"""Deciding one write: what the rules make of it, and whether the room and its sender have space for that."""

import logging
from collections.abc import Sequence

from hitpool_rules.change import Action
from hitpool_rules.errors import Refusal
from hitpool_server.rooms import codec
from hitpool_server.rooms.cache import RoomCache
from hitpool_server.rooms.codec import Receipt
from hitpool_server.rooms.player_shares import PlayerShares
from hitpool_server.rooms.requests import Decided, Write

_log = logging.getLogger("hitpool.rooms")


def decide_write(
    write: Write, room: str, cache: RoomCache, shares: PlayerShares | None, past: Sequence[Action]
) -> Decided | Refusal:
    state = cache.views.state
    try:
        change = write.decide(state, past)
        receipt = Receipt(write.fingerprint, change.id, change.result)
        entry = cache.space.fitted(change, codec.to_entry(change, write.key, receipt), state)
        if shares and write.sender:
            shares.require_share(room, write.sender, entry, state)
    except Refusal as refusal:
        return _without_frames(refusal)
    except Exception:
        # This is a bug of ours. Refuse the command: if the socket were closed instead, the client would
        # reconnect and resend it, for ever.
        _log.exception("A command could not be decided")
        return Refusal("invalid", "The server couldn't handle that, and changed nothing. Please report it.")
    return Decided(change, entry, receipt)


def _without_frames(refusal: Refusal) -> Refusal:
    """Its traceback holds the refused change, and also the callers that are about to hold the refusal.

    Only the cycle collector can free such a circle, and every room would wait while it freed hundreds.
    """
    refusal.__context__ = refusal.__cause__ = None
    return refusal.with_traceback(None)
