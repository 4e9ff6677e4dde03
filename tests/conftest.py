from contextlib import AsyncExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.support.rooms import Room
from tests.support.servers import RedisServer, Server

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
async def redis(tmp_path_factory):
    """Shared, so a test that harms Redis starts its own."""
    async with RedisServer(tmp_path_factory.mktemp("redis")) as started:
        yield started


@pytest.fixture(scope="session")
async def server(tmp_path_factory, redis):
    """Shared, on Redis, with no rate limit. A test that harms a server uses `start_server`."""
    async with Server(tmp_path_factory.mktemp("server"), redis=redis.url) as started:
        yield started
        assert "Traceback" not in started.output, started.output


@pytest.fixture
async def start_server(tmp_path):
    """`await start_server(*flags, redis=url)` gives a server of this test's own."""
    numbers = count()
    async with AsyncExitStack() as stack:
        yield lambda *flags, **options: stack.enter_async_context(
            Server(tmp_path / f"server{next(numbers)}", *flags, **options)
        )


@pytest.fixture
async def gm(server):
    """A new room on the shared server, as its GM."""
    return await Room.create(server)
