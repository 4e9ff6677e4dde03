"""The HTTP routes by which people get into a room, and out of it."""

from aiohttp import web

from hitpool_server import seating
from hitpool_server.api import links
from hitpool_server.api.context import (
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
from hitpool_server.protocol import bodies

routes = web.RouteTableDef()


@routes.get(ROOM + "/links")
async def get_links(request: web.Request) -> web.Response:
    room, _ = await as_gm(request)
    base, access = links.base_url(request), room.views.state.access
    join = links.invitation(base, room.id, access.invite)
    watch = links.seat(base, room.id, "spectator", access.watch_token)
    return answer(bodies.Invitation(join, watch, links.qr(join), links.qr(watch)))


@routes.post(ROOM + "/join")
async def join(request: web.Request) -> web.Response:
    wanted = await body(request, bodies.Join)
    seat = await seating.join(request.app[HOST], await room_for_invite(request, wanted.invite), wanted)
    return answer(bodies.Joined(seat.member, seat.token), 201)


@routes.post(ROOM + "/tokens")
async def add_token(request: web.Request) -> web.Response:
    host, secret, wanted = request.app[HOST], bearer(request), await body(request, bodies.NewToken)
    room = await host.current(request.match_info["room"])
    by_host = digest(secret) not in room.tokens.actors
    if by_host:
        as_host(request)
    return _token_made(request, await seating.add_token(host, room, secret, by_host, wanted))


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
        (m for m in state.members.values() if m.role != "gm"), key=lambda m: (m.name.casefold(), m.id)
    )
    return answer(bodies.Lobby(state.room.name, [bodies.Seat(member.id, member.name) for member in players]))


@routes.post(ROOM + "/seat-requests")
async def request_seat(request: web.Request) -> web.Response:
    wanted = await body(request, bodies.SeatRequest)
    room = await room_for_invite(request, wanted.invite)
    return _token_made(request, await seating.request_seat(request.app[HOST], room, wanted))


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


def _token_made(request: web.Request, seat: IssuedToken) -> web.Response:
    link = links.seat(links.base_url(request), request.match_info["room"], seat.role, seat.token)
    return answer(bodies.TokenMade(seat.member, seat.token, seat.token_id, link, links.qr(link)), 201)
