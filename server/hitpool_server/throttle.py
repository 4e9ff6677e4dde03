"""Token buckets."""

import time


class Throttle:
    """Allows each key `burst` events at once, and `rate` a second from then on. A rate of 0 allows all."""

    def __init__(self, rate: float, burst: float) -> None:
        self._interval = 1 / rate if rate else 0.0
        self._depth = (burst - 1) * self._interval
        self._full_at: dict[str, float] = {}

    def allows(self, key: str) -> bool:
        return self._full_at.get(key, 0) - time.monotonic() <= self._depth

    def take(self, key: str) -> bool:
        """Count one event, if it is allowed."""
        if not self._interval:
            return True
        if allowed := self.allows(key):
            self._full_at[key] = max(self._full_at.get(key, 0), time.monotonic()) + self._interval
        return allowed

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}
