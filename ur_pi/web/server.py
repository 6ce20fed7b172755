"""The routes, and the thread that serves them."""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files

import msgspec
from aiohttp import web

from ur_pi.daemon import Daemon
from ur_pi.errors import UserError
from ur_pi.simulator import Simulator
from ur_pi.web.guard import MOST_BODY_BYTES, guard
from ur_pi.web.sim_routes import SimRoutes
from ur_pi.web.state import state

# Named here because Windows takes them from the registry, where .js is often text/plain, which no browser will run.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@contextmanager
def serve(daemon: Daemon, simulator: Simulator | None, port: int) -> Iterator[str]:
    """Serve on loopback until the block ends, and give the page's address. Port 0 takes any that is free."""
    runner = web.AppRunner(_application(daemon, simulator), access_log=None, shutdown_timeout=0.2)
    with _listen(port) as listener, closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, name="web", daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(_start(runner, listener), loop).result()
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


async def _start(runner: web.AppRunner, listener: socket.socket) -> None:
    await runner.setup()
    await web.SockSite(runner, listener).start()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise UserError(
            f"Cannot listen on port {port} ({reason}). Stop any other ur-pi, or choose another port with --port."
        ) from None


def _application(daemon: Daemon, simulator: Simulator | None) -> web.Application:
    folder = files(__package__).joinpath("page")
    page = {file.name: file for file in folder.iterdir() if file.name.rpartition(".")[2] in _TYPES}

    async def get_state(request: web.Request) -> web.Response:
        return web.Response(body=msgspec.json.encode(state(daemon, simulator)), content_type="application/json")

    async def get_file(request: web.Request) -> web.Response:
        name = request.path.removeprefix("/") or "index.html"
        return web.Response(body=page[name].read_bytes(), content_type=_TYPES[name.rpartition(".")[2]], charset="utf-8")

    application = web.Application(middlewares=[guard], client_max_size=MOST_BODY_BYTES)
    application.add_routes([web.get("/api/state", get_state), *(web.get(f"/{name}", get_file) for name in ("", *page))])
    if simulator:
        application.add_routes(SimRoutes(simulator).routes())
    return application
