"""The floor: a bare aiohttp broadcast of the same frames. It checks nothing and stores nothing."""

import secrets
import sys
import time
from collections import defaultdict

import uvloop
from aiohttp import WSMsgType, web
from msgspec.json import decode, encode

MAX_HP = 1_000_000
audiences = defaultdict(set)
hp = defaultdict(lambda: MAX_HP)


async def converse(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    room, hello = request.match_info["room"], await socket.receive_json()
    audience = audiences[room, hello["role"] == "gm"]
    audience.add(socket)
    await socket.send_str('{"type":"snapshot"}')
    try:
        async for message in socket:
            command = decode(message.data)
            (target,), amount, action = command["targets"], command["amount"], secrets.token_hex(9)
            hp[room, target] -= amount
            ghoul = {
                "kind": "horror",
                "name": "Ghoul 1",
                "encounter": room,
                "band": "hurt",
                "hp": hp[room, target],
            }
            ghoul |= {"max_hp": MAX_HP, "temp_hp": 0, "hidden": False}
            line = {"id": action, "kind": "damage", "at": int(time.time() * 1000), "by": hello["member"]}
            line |= {
                "by_name": "Player",
                "text": f"{amount} damage to Ghoul 1",
                "targets": [target],
                "amount": amount,
            }
            gm_line = line | {"undoable": True, "applied": {target: -amount}}
            for is_gm, changes, told in ((True, {"creatures": {target: ghoul}}, gm_line), (False, {}, line)):
                update = encode({"type": "update", "changes": changes, "log": [told]})
                for listener in tuple(audiences[room, is_gm]):
                    await listener.send_frame(update, WSMsgType.TEXT)
            ack = {"type": "ack", "id": command["id"], "action": action, "result": {"amount": amount}}
            await socket.send_frame(encode(ack), WSMsgType.TEXT)
    finally:
        audience.discard(socket)
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/api/v1/rooms/{room}/ws", converse)
    options = {"backlog": 4096, "access_log": None, "print": lambda _: print("listening", flush=True)}
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), loop=uvloop.new_event_loop(), **options)
