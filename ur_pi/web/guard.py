"""What every request must pass, and the form of every error."""

from collections.abc import Awaitable, Callable

from aiohttp import web

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
MOST_BODY_BYTES = 4096
_CURES = {
    404: "There is nothing at this path. The page is at / and the game at /api/state.",
    405: "This path does not take that method. Use GET for /api/state and POST for /api/sim/.",
    413: f"The body is too large. Keep it under {MOST_BODY_BYTES} bytes.",
}


class RequestError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@web.middleware
async def guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    try:
        _check_sender(request)
        response = await handler(request)
    except RequestError as error:
        response = web.json_response({"error": str(error)}, status=error.status)
    except web.HTTPClientError as error:
        response = web.json_response({"error": _CURES.get(error.status, error.reason)}, status=error.status)
    response.headers.update(_HEADERS)
    return response


def _check_sender(request: web.Request) -> None:
    """Any web page can send requests to loopback, under its own origin or under a name that it has rebound."""
    host = request.headers.get("Host", "").lower()
    if host not in _LOOPBACK_NAMES and host.rpartition(":")[0] not in _LOOPBACK_NAMES:
        raise RequestError(403, "The Host header is not this computer. Use 127.0.0.1 or localhost in the address.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise RequestError(403, "The Origin header is another site's. Use the board's own page, or send no Origin.")
