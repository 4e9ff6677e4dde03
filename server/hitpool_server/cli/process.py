"""Settings of the whole process, which `hitpool serve` changes and importing the server does not."""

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
    """Raise the limit on open files, which on many systems starts at only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _SOCKETS if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def collect_garbage_less_often() -> None:
    """Python looks for reference cycles every few hundred new objects.

    A command makes dozens of objects but no cycle, so at that rate the search costs time and finds nothing.
    """
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def switch_threads_often() -> None:
    """While a thread works, the event loop waits this long after each read or write. A hit makes dozens."""
    sys.setswitchinterval(0.0002)
