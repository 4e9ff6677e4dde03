"""Clients that stop reading, or vanish."""

import socket

from hitpool_server.api import socket as socket_module
from tests.support.proxy import Proxy
from tests.support.rooms import Room, Socket
from tests.support.servers import metric


async def test_a_client_that_stops_reading_holds_nobody_up_and_is_cut_off(server, gm):
    _, ghouls = await gm.fight(count=100, max_hp=1_000_000, notes="x" * 2000)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    cut_before = await metric(server, "hitpool_slow_clients_total")
    async with gm.dial(sock=narrow) as raw, gm.socket() as console:
        await Socket(raw).write("hello", token=gm.token)
        await raw.recv()
        raw.transport.pause_reading()
        # 20 MB in all. The cap is 1 MiB, beyond what the kernel itself buffers.
        for _ in range(100):
            assert (await console.ask("damage", targets=ghouls, amount=1))["type"] == "ack"
            console.texts.clear()
        assert await metric(server, "hitpool_slow_clients_total") == cut_before + 1
        raw.transport.abort()


async def test_a_client_that_vanishes_goes_offline(in_process, monkeypatch):
    monkeypatch.setattr(socket_module, "HEARTBEAT_SECONDS", 1)
    gm = await Room.create(await in_process())
    amy = await gm.join("Amy")
    async with Proxy(gm.url) as wifi, amy.on(wifi).socket() as phone, gm.socket() as console:
        assert amy.member in (await console.next("presence"))["online"]
        wifi.blackhole()
        assert (await console.next("presence"))["online"] == [gm.member]
        phone.raw.transport.abort()
