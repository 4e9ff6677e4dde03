import asyncio

from tests.support.rooms import Room


async def test_no_secret_or_users_text_reaches_the_log_and_no_token_the_store(server, redis):
    gm = await Room.create(server, "Forged\nERROR line")
    amy = await gm.join("Amy")
    await gm.call("GET", f"/nowhere?token={gm.token}")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET / HTTP/1.1\r\nAuthorization Bearer {amy.token}\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    await server.says("malformed")
    for secret in (gm.token, amy.token, gm.invite, gm.spectator.token, "Forged"):
        assert secret not in server.output
    state, history = [
        str(await redis.do("HGETALL", f"hitpool:{{{gm.room}}}:{key}")) for key in ("state", "history")
    ]
    assert not [token for token in (gm.token, amy.token) if token in state + history]
    assert gm.invite in state
    assert gm.invite not in history
