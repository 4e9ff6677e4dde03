"""The HTTP routes by which people get into a room, and out of it."""

from aiohttp import web

from hitpool_server import seating
from hitpool_server.api import links
from hitpool_server.api.context import (
    GUESSES,
    HOST,
    answer,
    as_gm,
    as_host,
    as_token_holder,
    bearer,
    body,
    room_for_invite,
)
from hitpool_server.api.routes import ROOM
from hitpool_server.chance import digest
from hitpool_server.host import IssuedToken
from hitpool_server.long_work import off_loop
from hitpool_server.protocol import bodies
from hitpool_server.rooms.live import LiveRoom

routes = web.RouteTableDef()


@routes.get(ROOM + "/links")
async def get_links(request: web.Request) -> web.Response:
    room, _ = await as_gm(request)
    base, access = links.base_url(request), room.views.state.access
    join = links.invitation(base, room.id, access.invite)
    watch = links.seat(base, room.id, "spectator", access.watch_token)
    return answer(bodies.Invitation(join, watch, await _qr(room, join), await _qr(room, watch)))


@routes.post(ROOM + "/join")
async def join(request: web.Request) -> web.Response:
    wanted = await body(request, bodies.Join)
    room = await room_for_invite(request, wanted.invite)
    seat = await seating.join(request.app[HOST], room, wanted, request.app[GUESSES].address(request))
    return answer(bodies.Joined(seat.member, seat.token), 201)


@routes.post(ROOM + "/tokens")
async def add_token(request: web.Request) -> web.Response:
    host, secret, wanted = request.app[HOST], bearer(request), await body(request, bodies.NewToken)
    room = await host.current(request.match_info["room"])
    by_host = digest(secret) not in room.tokens.actors
    if by_host:
        as_host(request)
    return await _token_made(request, room, await seating.add_token(host, room, secret, by_host, wanted))


@routes.get(ROOM + "/devices")
async def list_devices(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    return answer(
        bodies.Devices(await seating.devices(request.app[HOST], room, actor, digest(bearer(request))))
    )


@routes.get(ROOM + "/lobby")
async def lobby(request: web.Request) -> web.Response:
    invite = bearer(request)
    state = (await room_for_invite(request, invite)).views.state
    seating.require_invite(state, invite)
    players = sorted(
        (m for m in list(state.members.values()) if m.role != "gm"), key=lambda m: (m.name.casefold(), m.id)
    )
    return answer(bodies.Lobby(state.room.name, [bodies.Seat(member.id, member.name) for member in players]))


@routes.post(ROOM + "/seat-requests")
async def request_seat(request: web.Request) -> web.Response:
    wanted = await body(request, bodies.SeatRequest)
    room = await room_for_invite(request, wanted.invite)
    seat = await seating.request_seat(request.app[HOST], room, wanted, request.app[GUESSES].address(request))
    return await _token_made(request, room, seat)


@routes.get(ROOM + "/seat")
async def seat_status(request: web.Request) -> web.Response:
    key = digest(bearer(request))
    tokens = (await request.app[HOST].current(request.match_info["room"])).tokens
    if key in tokens.waiting:
        return answer(bodies.SeatStatus("waiting"))
    tokens.authenticate(key)
    return answer(bodies.SeatStatus("approved"))


@routes.delete(ROOM + "/seat")
async def sign_out(request: web.Request) -> web.Response:
    host, key = request.app[HOST], digest(bearer(request))
    await seating.sign_out(host, host.rooms.get(request.match_info["room"]), key)
    return web.Response(status=204)


async def _token_made(request: web.Request, room: LiveRoom, seat: IssuedToken) -> web.Response:
    link = links.seat(links.base_url(request), room.id, seat.role, seat.token)
    return answer(bodies.TokenMade(seat.member, seat.token, seat.token_id, link, await _qr(room, link)), 201)


async def _qr(room: LiveRoom, link: str) -> str:
    async with room.reading:
        return await off_loop(links.qr, link)
