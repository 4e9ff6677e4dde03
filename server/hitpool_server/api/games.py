"""The HTTP routes for the games that the server ships, and for the one that a room plays."""

from aiohttp import web

from hitpool_rules import limits
from hitpool_rules.decide.games import shipped_game
from hitpool_rules.errors import Refusal
from hitpool_rules.game import reading
from hitpool_rules.game.definition import Game
from hitpool_rules.views.reference import reference
from hitpool_server import games
from hitpool_server.api.context import answer, as_gm, as_token_holder, download, read
from hitpool_server.api.queues import Queue
from hitpool_server.api.routes import ROOM
from hitpool_server.long_work import off_loop
from hitpool_server.protocol import bodies

routes = web.RouteTableDef()

GAME_FILES = Queue("game files", at_once=1, per_role=8)
_MOST_DOTS_IN_A_LINE = 200


@routes.get("/api/v1/games")
async def list_games(request: web.Request) -> web.Response:
    return answer(bodies.GameList([bodies.GameName(game.id, game.name) for game in games.shipped().values()]))


@routes.get("/api/v1/games/{id}")
async def get_game(request: web.Request) -> web.Response:
    return answer(shipped_game(request.match_info["id"][: limits.NAME_CHARACTERS], games.shipped()))


@routes.get("/api/v1/reference")
async def get_default_reference(request: web.Request) -> web.Response:
    lists = reference(games.shipped()[games.DEFAULT])
    return answer(
        bodies.Reference(
            levels=list(lists.levels),
            usual_cm=lists.usual_cm,
            statuses=[status.name for status in lists.statuses],
            status_dice={status.name: status.damage.split()[0] for status in lists.statuses if status.damage},
        )
    )


@routes.get(ROOM + "/reference")
async def get_room_reference(request: web.Request) -> web.Response:
    room, _ = await as_token_holder(request)
    game = room.views.state.game
    return answer(reference(game, edited=not games.is_as_shipped(game)))


@routes.get(ROOM + "/game")
async def get_room_game(request: web.Request) -> web.Response:
    room, _ = await as_token_holder(request)
    return answer(room.views.state.game)


@routes.get(ROOM + "/game.toml")
async def download_room_game(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    game = room.views.state.game
    async with GAME_FILES.place(room.id, actor.role):
        file = await off_loop(games.as_file, game)
    return download(file, "application/toml; charset=utf-8", f"{game.id}.toml")


@routes.post(ROOM + "/game/check")
async def check_game(request: web.Request) -> web.Response:
    """Takes a game's file, and answers with its definition, ready for `set_game`. It stores nothing."""
    room, gm = await as_gm(request)
    file = await read(request, limits.GAME_FILE_BYTES)
    async with GAME_FILES.place(room.id, gm.role):
        return answer(await off_loop(_checked, file))


def _checked(file: bytes) -> Game:
    # The memory that tomllib takes for a key such as a.b.c grows as the square of its length, to gigabytes.
    for number, line in enumerate(file.split(b"\n"), 1):
        if line.count(b".") > _MOST_DOTS_IN_A_LINE:
            advice = f"Line {number} has over {_MOST_DOTS_IN_A_LINE} full stops. Split it or shorten it."
            raise Refusal("limit", advice, "game")
    return reading.from_toml(file)
