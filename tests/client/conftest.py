import pytest

from hitpool_client import connect, create_room


@pytest.fixture
async def made(server):
    return await create_room(server.url, server.host_key, "Tuesday")


@pytest.fixture
async def gm(made):
    """Here, the GM speaks through the client under test."""
    async with connect(made["links"]["gm"]) as gm:
        yield gm


@pytest.fixture
async def hunter(gm):
    return (await gm.send("add_hunter", name="Vesper", max_hp=1000))["result"]["creature"]
