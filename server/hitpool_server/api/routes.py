"""The HTTP routes for rooms, their commands and their logs."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from hitpool_rules.change import Chance
from hitpool_rules.commands import Allocate, Command, Damage, ResolveHit, Result
from hitpool_rules.decide import decide, previews
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Actor, State
from hitpool_server import metrics
from hitpool_server.api import links
from hitpool_server.api.context import (
    HOST,
    answer,
    as_host,
    as_token_holder,
    bearer,
    body,
    read,
)
from hitpool_server.api.middleware import COMMAND_ID
from hitpool_server.chance import digest
from hitpool_server.host import NewRoom
from hitpool_server.pieces import PIECE_BYTES
from hitpool_server.protocol import bodies, decode

routes = web.RouteTableDef()

ROOMS = "/api/v1/rooms"
ROOM = ROOMS + "/{room}"


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    await request.app[HOST].store.ping()
    return answer({"status": "ok"})


@routes.get("/metrics")
async def get_metrics(request: web.Request) -> web.Response:
    as_host(request)
    return web.Response(body=generate_latest(metrics.REGISTRY), headers={"Content-Type": CONTENT_TYPE_LATEST})


@routes.post(ROOMS)
async def create_room(request: web.Request) -> web.Response:
    host, wanted = as_host(request), await body(request, bodies.NewRoom)
    return room_made(request, await host.create_room(wanted.name, wanted.game))


def room_made(request: web.Request, room: NewRoom) -> web.Response:
    base, access = links.base_url(request), room.access
    room_links = bodies.RoomLinks(
        gm=links.seat(base, room.id, "gm", room.gm.token),
        join=links.invitation(base, room.id, access.invite),
        watch=links.seat(base, room.id, "spectator", access.watch_token),
    )
    made = bodies.RoomMade(
        room.id, room.gm.member, room.gm.token, access.invite, access.watch_token, room_links
    )
    return answer(made, 201)


@routes.get(ROOMS)
async def list_rooms(request: web.Request) -> web.Response:
    return answer(bodies.RoomList(await as_host(request).list_rooms()))


@routes.patch(ROOM)
async def rename_room(request: web.Request) -> web.Response:
    host = as_host(request)
    await host.rename_room(request.match_info["room"], (await body(request, bodies.NewName)).name)
    return web.Response(status=204)


@routes.delete(ROOM)
async def delete_room(request: web.Request) -> web.Response:
    await as_host(request).delete_room(request.match_info["room"])
    return web.Response(status=204)


@routes.get(ROOM)
async def get_room(request: web.Request) -> web.StreamResponse:
    room, actor = await as_token_holder(request)
    snapshots = await room.snapshots(for_gm=actor.role == "gm")
    pieces = snapshots.pieces(room.tokens.authenticate(digest(bearer(request))))  # the role may have changed
    response = web.StreamResponse(headers={"Content-Type": "application/json"})
    response.content_length = sum(map(len, pieces))
    await response.prepare(request)
    for piece in pieces:
        for start in range(0, len(piece), PIECE_BYTES):
            if start:
                await room.give_way()
            await response.write(piece[start : start + PIECE_BYTES])
    return response


@routes.post(ROOM + "/commands")
async def post_command(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    data = await read(request)
    if id := decode.id_of(data):
        request[COMMAND_ID] = id
    command = decode.command(data, room.views.state.game.words)
    return answer(await request.app[HOST].command(room, digest(bearer(request)), actor, command))


@routes.post(ROOM + "/preview")
async def preview(request: web.Request) -> web.Response:
    data = await read(request)
    room, _ = await as_token_holder(request)
    key = digest(bearer(request))
    command, chance = decode.command(data, room.views.state.game.words), request.app[HOST].chance
    return answer(
        await room.read(lambda views: _preview(views.state, room.tokens.authenticate(key), command, chance))
    )


def _preview(state: State, actor: Actor, command: Command, chance: Chance) -> bodies.Preview:
    if isinstance(command, Damage):
        text, targets = previews.of_damage(state, actor, command, chance)
        return bodies.Preview(Result(), text, targets)
    if not isinstance(command, Allocate | ResolveHit):
        raise Refusal("invalid", "Only `damage`, `allocate` and `resolve_hit` have a preview.")
    change = decide(state, actor, command, chance)
    line = change.action.gm_line if actor.role == "gm" else change.action.table_line
    return bodies.Preview(change.result, line.text if line else None)


@routes.get(ROOM + "/log")
async def get_log(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    return answer(bodies.LogPage(await request.app[HOST].log_page(room, actor, request.query.get("before"))))
