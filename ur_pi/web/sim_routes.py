"""POST /api/sim/: the virtual hand. Each route answers once the daemon has seen what the hand did."""

import asyncio
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct, field

from ur_pi.config import BUTTONS, KEYS
from ur_pi.game import START
from ur_pi.simulator import Simulator
from ur_pi.twin import TRAYS, HandError, Script
from ur_pi.web.guard import RequestError

BodyT = TypeVar("BodyT", bound=Struct)
_SWITCHES = {**{button: button for button in BUTTONS}, **{str(roll): key for roll, key in enumerate(KEYS)}}


class _Square(Struct, forbid_unknown_fields=True):
    square: str
    closed: bool


class _Button(Struct, forbid_unknown_fields=True):
    button: str | int
    pressed: bool


class _Coins(Struct, forbid_unknown_fields=True):
    marked: tuple[bool, bool, bool, bool]


class _From(Struct, forbid_unknown_fields=True):
    place: str = field(name="from")


class _To(Struct, forbid_unknown_fields=True):
    place: str = field(name="to")


class _Empty(Struct, forbid_unknown_fields=True):
    pass


class SimRoutes:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._hand = simulator.hand
        self._squares = simulator.daemon.snapshot.view.game.rules.board.squares

    def routes(self) -> list[web.RouteDef]:
        handlers = (self.square, self.button, self.coins, self.lift, self.put, self.move, self.tidy)
        return [web.post(f"/api/sim/{handler.__name__}", handler) for handler in handlers]

    async def square(self, request: web.Request) -> web.Response:
        body = await _body(request, _Square, '{"square": "A2", "closed": true}')
        return await self._do(self._simulator.set_square(_one_of("square", body.square, self._squares), body.closed))

    async def button(self, request: web.Request) -> web.Response:
        body = await _body(request, _Button, '{"button": "roll", "pressed": true}')
        switch = _SWITCHES[_one_of("button", str(body.button), list(_SWITCHES))]
        return await self._do(self._hand.set_switch(switch, body.pressed))

    async def coins(self, request: web.Request) -> web.Response:
        body = await _body(request, _Coins, '{"marked": [true, false, true, true]}')
        return await self._do(self._hand.set_coins(body.marked))

    async def lift(self, request: web.Request) -> web.Response:
        body = await _body(request, _From, '{"from": "light-start"}')
        return await self._do(self._hand.lift(_one_of("from", body.place, (*self._squares, *TRAYS))))

    async def put(self, request: web.Request) -> web.Response:
        body = await _body(request, _To, '{"to": "A2"}')
        return await self._do(self._hand.put(_one_of("to", body.place, (*self._squares, *TRAYS))))

    async def move(self, request: web.Request) -> web.Response:
        body = await _body(request, _From, '{"from": "start"}')
        return await self._do(self._simulator.make_move(_one_of("from", body.place, (*self._squares, START))))

    async def tidy(self, request: web.Request) -> web.Response:
        await _body(request, _Empty, "{}")
        return await self._do(self._simulator.tidy())

    async def _do(self, script: Script) -> web.Response:
        try:
            await asyncio.wrap_future(self._hand.do(script))
        except HandError as error:
            raise RequestError(409, str(error)) from None
        return web.json_response({"ok": True})


async def _body(request: web.Request, form: type[BodyT], example: str) -> BodyT:
    # Browsers let a foreign page post forms and plain text without asking, but never JSON.
    if request.content_type != "application/json":
        raise RequestError(415, "The body must be JSON. Send the header Content-Type: application/json.")
    try:
        return msgspec.json.decode(await request.read(), type=form)
    except (msgspec.DecodeError, UnicodeDecodeError, web.RequestPayloadError) as error:
        raise RequestError(400, f"{error}. Send a body such as {example}.") from None


def _one_of(key: str, value: str, choices: Sequence[str]) -> str:
    for choice in choices:
        if choice.lower() == value.lower():
            return choice
    raise RequestError(400, f"{key} cannot be {value[:40]!r}. Use one of: {', '.join(choices)}.")
