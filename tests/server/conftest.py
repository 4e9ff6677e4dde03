from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from hitpool_server.app import serving
from hitpool_server.settings import Settings
from tests.support.servers import HOST_KEY


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request, redis):
    """What to pass as `redis=`, once for each store."""
    return redis.url if request.param == "redis" else None


@pytest.fixture
async def in_process(tmp_path):
    """`await in_process(**settings)` serves from this process, where a test can shrink a limit."""
    async with AsyncExitStack() as stack:

        async def start(**settings):
            defaults = {
                "data_dir": tmp_path,
                "host": "127.0.0.1",
                "port": 0,
                "host_key": HOST_KEY,
                "rate_limit": 0,
            }
            running = await stack.enter_async_context(serving(Settings(**defaults | settings)))
            return SimpleNamespace(url=f"http://127.0.0.1:{running.port}", host=running.host)

        yield start
