"""Token buckets, in bounded memory."""

import time

_MOST_KEYS = 50_000


class Throttle:
    """Allows each key `burst` events at once, and `rate` a second from then on. A rate of 0 allows all."""

    def __init__(self, rate: float, burst: float) -> None:
        self._interval = 1 / rate if rate else 0.0
        self._depth = (burst - 1) * self._interval
        self._full_at: dict[str, float] = {}
        """For each key, the time at which its bucket will be full again. The least recently used is first."""

    def allows(self, key: str) -> bool:
        return self._full_at.get(key, 0) - time.monotonic() <= self._depth

    def take(self, key: str) -> bool:
        """Count one event, if it is allowed."""
        if not self._interval:
            return True
        if allowed := self.allows(key):
            self._full_at[key] = max(self._full_at.pop(key, 0), time.monotonic()) + self._interval
            if len(self._full_at) > _MOST_KEYS:  # forget the older half
                self._full_at = dict(list(self._full_at.items())[_MOST_KEYS // 2 :])
        return allowed
