"""The four servers, started alike, and the load that is run against them."""

import asyncio
import json
import secrets
import signal
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import psutil

from tests.support.servers import HOST_KEY, Process, RedisServer, Server, free_port

HERE = Path(__file__).parent
MAX_HP = 1_000_000
REDIS, SQLITE, SOCKET_IO, FLOOR = "Hitpool on Redis", "Hitpool on SQLite", "Socket.IO", "Floor"


class Peer(Process):
    """Socket.IO or the floor. Their rooms come into being when somebody says hello."""

    def __init__(self, folder, name, redis_url):
        super().__init__(folder)
        port = free_port()
        self.url, self.dialect = f"http://127.0.0.1:{port}", "socketio" if name == SOCKET_IO else "plain"
        program = (
            ["node", HERE / "socketio-server.js"]
            if name == SOCKET_IO
            else [sys.executable, HERE / "floor.py"]
        )
        self.command = [*program, str(port), redis_url]

    async def start(self):
        self.spawn(self.command)
        await self.says("listening")
        return self

    async def rooms(self, count, members=8, creatures=20, spectators=0):
        def id():
            return secrets.token_hex(9)

        def seats():
            players = [{"member": id(), "role": "player" if n else "gm"} for n in range(members)]
            return players + [{"role": "spectator"}] * spectators

        return [
            {"id": id(), "seats": seats(), "targets": [id() for _ in range(creatures)]} for _ in range(count)
        ]


class Hitpool(Server):
    dialect = "plain"

    async def rooms(self, count, members=8, creatures=20, spectators=0, game=None, **traits):
        async def post(path, secret, **body):
            headers = {"Authorization": f"Bearer {secret}"}
            async with http.post(f"/api/v1/rooms{path}", json=body, headers=headers) as response:
                return await response.json()

        async def room():
            made = await post("", HOST_KEY, name="Benchmark", game=game)

            async def send(type, **fields):
                path = f"/{made['room']}/commands"
                return (await post(path, made["token"], type=type, id=secrets.token_hex(8), **fields))[
                    "result"
                ]

            seats = [{"member": made["member"], "token": made["token"]}]
            for _ in range(members - 1):
                seats.append(await post(f"/{made['room']}/join", "", invite=made["invite"], name="Player"))
            encounter, targets = (await send("create_encounter", name="Fight"))["encounter"], []
            while left := min(200, creatures - len(targets)):
                horrors = {"encounter": encounter, "name": "Ghoul", "count": left, "max_hp": MAX_HP}
                targets += (await send("add_horrors", **horrors, **traits, hp=MAX_HP - 1))["creatures"]
            await send("start_encounter", encounter=encounter)
            return {
                "id": made["room"],
                "seats": seats + [{"token": made["watch_token"]}] * spectators,
                "targets": targets,
            }

        async with aiohttp.ClientSession(self.url, raise_for_status=True) as http:
            return await asyncio.gather(*(room() for _ in range(count)))


def contender(name, folder, redis):
    if name in (REDIS, SQLITE):
        return Hitpool(folder, redis=redis.url if name == REDIS else None)
    return Peer(folder, name, redis.url)


@asynccontextmanager
async def fresh(name):
    """A server on a Redis of its own, which syncs every write to disk."""
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisServer(Path(folder) / "redis", "--appendfsync", "always")
        async with redis, contender(name, Path(folder) / "server", redis) as server:
            yield server, redis


def cpu_seconds(process):
    times = psutil.Process(process.child.pid).cpu_times()
    return times.user + times.system


def memory_bytes(process):
    return psutil.Process(process.child.pid).memory_info().rss


@asynccontextmanager
async def load(server, rooms, **plan):
    """Runs the clients. Yields a way to wait for their next line, and one to stop their sending."""
    plan |= {"url": server.url.replace("http", "ws"), "dialect": server.dialect, "rooms": rooms}
    (path := server.folder / f"plan-{secrets.token_hex(4)}.json").write_text(json.dumps(plan))
    clients = await asyncio.create_subprocess_exec(
        "node", HERE / "load.js", path, stdout=asyncio.subprocess.PIPE
    )

    async def next_line():
        line = await clients.stdout.readline()
        assert line, f"The clients failed. The server said:\n{server.output[-2000:]}"
        return line

    try:
        yield SimpleNamespace(next_line=next_line, stop=lambda: clients.send_signal(signal.SIGUSR2))
    finally:
        if clients.returncode is None and not clients.stdout.at_eof():
            with suppress(ProcessLookupError):
                clients.kill()
        await clients.wait()


async def measure(server, redis, rooms, commands, **plan):
    async with load(server, rooms, commands=commands, **{"warmUp": commands // 4} | plan) as clients:
        await clients.next_line()
        before = cpu_seconds(server), cpu_seconds(redis)
        await clients.next_line()
        spent = cpu_seconds(server) - before[0], cpu_seconds(redis) - before[1]
        memory = memory_bytes(server)
        found = json.loads(await clients.next_line())
    return {
        "Server CPU, µs": spent[0] * 1e6 / found["commands"],
        "Redis CPU, µs": spent[1] * 1e6 / found["commands"],
        "Commands/s": found["commands"] / found["seconds"],
        "p50, ms": found["p50"],
        "p99, ms": found["p99"],
        "Memory, MiB": memory / 2**20,
    }
