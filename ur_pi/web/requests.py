"""Reading a request, and answering it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from msgspec import Struct

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
T = TypeVar("T")
Name = TypeVar("Name", bound=str)

MOST_BODY_BYTES = 4096
BODY_SECONDS = 20


class RequestError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class RequestBody(Struct, forbid_unknown_fields=True):
    """The base of every JSON body. Used as it is, it accepts only {}."""


async def read_bytes(request: web.Request, content_type: str, most: int) -> bytes:
    # Browsers let a foreign page post forms and plain text without asking, but no other type.
    if request.content_type != content_type:
        raise RequestError(415, f"Send the header Content-Type: {content_type}.")
    data = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(data) <= most and (chunk := await request.content.read(most + 1 - len(data))):
                data += chunk
    except TimeoutError:
        raise RequestError(408, f"The body did not arrive in {BODY_SECONDS} seconds. Send it again.") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise RequestError(400, "The body is cut short or wrongly encoded. Send it whole, and uncompressed.") from None
    if len(data) > most:
        raise RequestError(413, f"The body is too large. Keep it under {most} bytes.")
    return bytes(data)


async def read_json(request: web.Request, form: type[T], example: str) -> T:
    data = await read_bytes(request, "application/json", MOST_BODY_BYTES)
    try:
        return msgspec.json.decode(data, type=form)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise RequestError(400, f"{error}. Send a body such as {example}.") from None


def one_of(key: str, value: str, choices: Sequence[Name]) -> Name:
    for choice in choices:
        if choice.lower() == value.lower():
            return choice
    raise RequestError(400, f"{key} cannot be {value[:40]!r}. Use one of: {', '.join(choices)}.")


async def outcome(future: Future[T]) -> T:
    """Shielded, because stopping the server must not cancel a future that another thread is about to complete."""
    return await asyncio.shield(asyncio.wrap_future(future))


def answer(body: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")


async def done(future: Future[T]) -> web.Response:
    await outcome(future)
    return answer({"ok": True})


def attachment(data: bytes, name: str, content_type: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=data, content_type=content_type, headers=headers)
