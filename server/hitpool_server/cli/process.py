"""Settings of the whole process, which only `hitpool serve` has the right to change."""

import gc
import logging
import sys
from contextlib import suppress

_SOCKETS = 10_240  # the most that macOS grants


def set_up_logging() -> None:
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S"
    )
    logging.getLogger("aiohttp.server").addFilter(_without_request_bytes)


def _without_request_bytes(record: logging.LogRecord) -> bool:
    """aiohttp quotes a malformed request in its traceback, and the request may hold a token."""
    error = record.exc_info and record.exc_info[1]
    if error and type(error).__module__ == "aiohttp.http_exceptions":
        record.msg, record.args, record.exc_info = "Dropped a malformed HTTP request", (), None
    return True


def allow_many_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _SOCKETS if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def spare_the_collector() -> None:
    """A command makes dozens of objects and no cycle, so the usual rate of looking for cycles is waste."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
