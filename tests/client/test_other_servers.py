"""What today's server never does: newer frames, answers held back, and things that are not Hitpool."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.server import serve

from hitpool_client import HitpoolError, connect, create_room, join

VIEW = {"room": {"name": "Tuesday"}, "creatures": {"a": {"hp": 9, "temp_hp": 2}, "b": {"hp": 4}}}
SNAPSHOT = {"type": "snapshot", "you": {"role": "gm"}, "view": VIEW, "log": [{"id": "first"}]}


class Puppet:
    """A server that answers `hello` with a snapshot, and otherwise says what the test tells it to."""

    def __init__(self):
        self.hellos = asyncio.Queue()
        self.commands = asyncio.Queue()

    async def attend(self, socket):
        self.socket = socket
        self.hellos.put_nowait(json.loads(await socket.recv()))
        await self.say(SNAPSHOT)
        async for text in socket:
            if (frame := json.loads(text))["type"] != "ping":
                self.commands.put_nowait(frame)

    async def say(self, *frames):
        for frame in frames:
            await self.socket.send(json.dumps(frame))


@asynccontextmanager
async def listening(handler, **options):
    async with serve(handler, "127.0.0.1", 0, **options) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.fixture
async def puppet():
    puppet = Puppet()
    async with listening(puppet.attend) as puppet.url:
        puppet.link = f"{puppet.url}/gm/r#token=t"
        yield puppet


def update(**changes):
    return {"type": "update", "changes": changes, "log": []}


async def test_unknown_frames_are_passed_over_and_unknown_collections_merged(puppet):
    async with connect(puppet.link) as room:
        changes = update(creatures={"a": {"hp": 3}, "b": None}, maps={"m": {"name": "Crypt"}}, tick=7)
        await puppet.say({"type": "weather"}, {**changes, "mood": "grim"})
        view = await room.wait_for(lambda view: "maps" in view)
    assert view == {"room": VIEW["room"], "creatures": {"a": {"hp": 3}}, "maps": {"m": {"name": "Crypt"}}}


async def test_a_state_that_lasts_only_one_frame_is_not_missed(puppet):
    async with connect(puppet.link) as room, asyncio.TaskGroup() as tasks:
        tasks.create_task(puppet.say(update(creatures={"a": {"hp": 0}}), update(creatures={"a": {"hp": 5}})))
        view = await room.wait_for(lambda view: view["creatures"]["a"]["hp"] == 0)
    assert view["creatures"]["a"] == {"hp": 0}


async def test_a_second_hello_names_the_newest_log_line(puppet):
    async with connect(puppet.link):
        assert await puppet.hellos.get() == {"type": "hello", "token": "t"}
        await puppet.say({**update(), "log": [{"id": "second", "at": 7}]})
        await puppet.socket.close()
        assert await puppet.hellos.get() == {"type": "hello", "token": "t", "last": "second", "last_at": 7}


async def test_commands_past_the_hundredth_wait_their_turn(puppet):
    async with connect(puppet.link) as room:
        sends = [asyncio.create_task(room.send("announce", id=str(n))) for n in range(103)]
        assert [(await puppet.commands.get())["id"] for _ in range(100)] == [str(n) for n in range(100)]
        await (await puppet.socket.ping())
        assert puppet.commands.empty()
        await puppet.say({"type": "ack", "id": "0", "action": "x", "result": {}})
        assert (await puppet.commands.get())["id"] == "100"
    first, *rest = await asyncio.gather(*sends, return_exceptions=True)
    assert first["action"] == "x"
    assert {error.code for error in rest} == {"closed"}


async def test_a_broken_frame_ends_the_connection_with_an_error(puppet):
    async with connect(puppet.link) as room:
        await puppet.say({"type": "update"})
        with pytest.raises(HitpoolError, match=r"cannot be read.*changes"):
            await room.send("rest")


@pytest.mark.parametrize("path", ["/gm/r#token=t", "/play/r/?from=chat#x=1&token=t", "/watch/r#token=t\n"])
async def test_a_links_path_prefix_is_kept(puppet, path):
    async with connect(f"{puppet.url}/games/gm{path}"):
        assert puppet.socket.request.path == "/games/gm/api/v1/rooms/r/ws"


@pytest.mark.parametrize(
    "link",
    [
        "127.0.0.1/gm/r#token=SECRET",
        "http://127.0.0.1:port/gm/r#token=SECRET",
        "http://[/gm/r#token=SECRET",
        "http://127.0.0.1/gm/r?token=SECRET",
        "http://127.0.0.1/join/r#invite=SECRET",
        "http://127.0.0.1/#token=SECRET",
    ],
)
async def test_a_bad_link_is_refused_without_repeating_its_secret(link):
    with pytest.raises(HitpoolError) as raised:
        async with connect(link):
            pass
    assert raised.value.code == "invalid"
    assert "SECRET" not in repr(raised.value)


async def test_a_tunnels_error_page_is_unreachable_and_gives_its_status():
    async with listening(None, process_request=lambda socket, _: socket.respond(502, "Bad gateway")) as url:
        with pytest.raises(HitpoolError, match="HTTP 502") as raised:
            async with connect(url, "r", "t", patience=1):
                pass
        assert raised.value.code == "unreachable"

    for call in (create_room(url, "key", "Tuesday"), join(f"{url}/join/r#invite=i", "Amy")):
        with pytest.raises(HitpoolError, match="Check the address") as raised:
            await call
        assert raised.value.code == "unreachable"
