"""Stored games: their list, each one's turns, record and review, uploading one, and taking one up again."""

import asyncio
import re
from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta

from ur_pi.archive.notations.api_json import game_record
from ur_pi.archive.odds import dice_odds
from ur_pi.archive.storage.library import Library
from ur_pi.archive.stored import StoredGame
from ur_pi.daemon import Daemon
from ur_pi.errors import UserError
from ur_pi.web.limits import WorkerPool
from ur_pi.web.requests import (
    RequestBody,
    RequestError,
    answer,
    attachment,
    done,
    one_of,
    outcome,
    read_bytes,
    read_json,
)
from ur_pi.web.state import board_setup, steps

PAGE = 30
_NUMBER = re.compile("[0-9]{1,9}")
_TYPES: dict[Literal["json", "rgn"], str] = {"json": "application/json", "rgn": "text/plain"}


class _Resume(RequestBody):
    number: Annotated[int, Meta(ge=1, lt=10**9)]


class GameRoutes:
    """The record formats are imported at the first request that needs them."""

    def __init__(self, daemon: Daemon, workers: WorkerPool) -> None:
        self._daemon = daemon
        self._workers = workers
        # Each upload holds a megabyte, and each review the thinker's time, so they take turns.
        self._uploading, self._reviewing = asyncio.Lock(), asyncio.Lock()

    @property
    def _library(self) -> Library:
        if not self._daemon.data_dir:
            raise UserError("This daemon has no data folder, so it keeps no games.")
        return Library(self._daemon.data_dir)

    def open_routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/games", self.games),
            web.get("/api/games/{game}", self.game),
            web.get("/api/games/{game}/record", self.record),
        ]

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/games", self.upload),
            web.get("/api/games/{game}/review", self.review),
            web.post("/api/resume", self.resume),
        ]

    async def games(self, request: web.Request) -> web.Response:
        before = request.query.get("before")
        if before is not None and not _NUMBER.fullmatch(before):
            raise RequestError(400, f"before cannot be {before[:40]!r}. Use a game's number.")
        games = await self._workers.do(lambda: self._library.list(PAGE + 1, None if before is None else int(before)))
        return answer({"games": games[:PAGE], "before": games[PAGE - 1].number if len(games) > PAGE else None})

    async def game(self, request: web.Request) -> web.Response:
        stored = await self._find(request.match_info["game"])
        return await self._workers.do(lambda: answer(_in_full(stored)))

    async def record(self, request: web.Request) -> web.Response:
        form = one_of("format", request.query.get("format", "json"), list(_TYPES))
        stored = await self._find(request.match_info["game"])

        def write() -> bytes:
            from ur_pi.archive.notations.records import write_record

            return write_record(stored, form).encode()

        return attachment(await self._workers.do(write), f"ur-game-{stored.number or 'current'}.{form}", _TYPES[form])

    async def review(self, request: web.Request) -> web.Response:
        stored = await self._find(request.match_info["game"])
        if not (thinker := self._daemon.thinker):
            raise UserError("The coach is not running. Restart ur-pi once the board works.")
        async with self._reviewing:
            return answer((await outcome(thinker.review(stored.game))).worded())

    async def upload(self, request: web.Request) -> web.Response:
        from ur_pi.archive.notations.records import MOST_BYTES, read_record

        name = request.query.get("name", "The record")[:100]

        def add(data: bytes) -> StoredGame:
            try:
                stored = read_record(data, name)
            except UserError as error:
                raise RequestError(400, str(error)) from None
            return self._library.add(stored)

        async with self._uploading:
            data = await read_bytes(request, "application/octet-stream", MOST_BYTES)
            return answer({"number": (await self._workers.do(lambda: add(data))).number})

    async def resume(self, request: web.Request) -> web.Response:
        body = await read_json(request, _Resume, '{"number": 12}')
        return await done(self._daemon.remote.resume(await self._find(str(body.number))))

    async def _find(self, what: str) -> StoredGame:
        if what == "current":
            snapshot = self._daemon.snapshot
            return StoredGame(snapshot.key, snapshot.view.game, snapshot.names, snapshot.choices, started=0)
        if not _NUMBER.fullmatch(what):
            raise RequestError(400, f"{what[:40]!r} names no game. Use current, or a number from /api/games.")
        # The library's own words for a missing game would tell any watcher where the data is kept.
        nearest = await self._workers.do(lambda: self._library.list(1, int(what) + 1))
        if not nearest or nearest[0].number != int(what):
            raise RequestError(404, f"There is no game {what}. History lists the games.")
        return await self._workers.do(lambda: self._library.get(int(what)))


def _in_full(stored: StoredGame) -> dict[str, object]:
    game = stored.game
    return {
        **game_record(game),
        "number": stored.number,
        "key": stored.key,
        "started": stored.started,
        "names": stored.players,
        "house_rules": game.rules.is_house,
        "setup": board_setup(game.rules),
        "positions": [steps(position) for position in (*(turn.before for turn in game.turns), game.position)],
        "odds": dice_odds(game),
    }
