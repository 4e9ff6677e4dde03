"""The real clock, dice and secrets."""

import hashlib
import os
import secrets
import time

_ID_BYTES = 9
_SECRET_BYTES = 18


class RealChance:
    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def new_id(self) -> str:
        return os.urandom(_ID_BYTES).hex()

    def new_secret(self) -> str:
        # Hex has no dash for a chat app to trim off a link, or for a shell to take for a flag.
        return secrets.token_hex(_SECRET_BYTES)

    def roll(self, sides: int, /) -> int:
        return secrets.randbelow(sides) + 1


def digest(secret: str) -> str:
    """What is stored of a token. Tokens are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def same_secret(given: str, real: str) -> bool:
    return secrets.compare_digest(digest(given), digest(real))
