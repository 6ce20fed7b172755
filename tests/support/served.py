"""The rig behind the real HTTP server. Its fake clock runs only while somebody waits for it."""

import http.client
import json
import threading
import urllib.error
import urllib.request
from concurrent.futures import Future
from contextlib import closing, contextmanager
from queue import SimpleQueue
from unittest.mock import patch
from urllib.parse import urlsplit

from ur_pi.web import serve, server

PHONE = {"X-Forwarded-For": "192.0.2.7"}
"""Makes a request over loopback count as one from the network."""
_ACTS = ("press", "choose", "new_game", "resume", "rename", "ignore", "shut_down", "test_leds", "pair")
_ACTS += ("stop_led_test", "stop_pairing", "resign", "rematch", "guided_game", "silent_switches")
_ACTS += ("practise", "end_practice")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(address, path, body=None, **headers):
    """The status, headers and bytes of the answer. A body makes it a POST."""
    data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", **{key.replace("_", "-"): value for key, value in headers.items()}}
    try:
        response = _DIRECT.open(urllib.request.Request(address + path, data, headers), timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


def request(address, path, body=None, **headers):
    """The status and the JSON of the answer."""
    status, _, data = fetch(address, path, body, **headers)
    return status, json.loads(data)


@contextmanager
def events(address, path="api/events", **headers):
    """Gives an iterator over the events that are pushed."""
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        connection.request("GET", f"/{path}", headers=headers)
        with connection.getresponse() as response:
            assert response.status == 200
            yield (json.loads(line.removeprefix(b"data: ")) for line in response if line.strip())


@contextmanager
def served(rig, after_each_act=0, port=0, real=False):
    """Each request is scanned to its end and `after_each_act` milliseconds beyond, before it is answered. So a test
    that has its answer finds the clock stopped, however busy the machine is.

    With `real`, the server is that of `ur-pi run`. Even with `web.network` on, it listens on loopback alone.
    """
    wakes, queue_script, remote = SimpleQueue(), rig.hand.do, rig.daemon.remote

    def lingering(script):
        yield from script
        yield after_each_act

    def waking(ask, ms):
        def asked(*arguments, **options):
            answer = Future()
            wakes.put((ms, ask(*arguments, **options), answer))
            return answer

        return asked

    def scan():
        unanswered = {}
        while wake := wakes.get():
            ms, outcome, answer = wake
            unanswered[outcome] = answer
            rig.wait(ms)
            while not rig.hand.idle:
                rig.wait(10)
            # A request to pair stays open until a later press.
            for outcome in [each for each in unanswered if each.done()]:
                if error := outcome.exception():
                    unanswered.pop(outcome).set_exception(error)
                else:
                    unanswered.pop(outcome).set_result(outcome.result())

    do = waking(lambda script: queue_script(lingering(script)), 10)
    asks = {name: waking(getattr(remote, name), max(20, after_each_act)) for name in _ACTS}
    asks |= {name: waking(getattr(remote, name), 20) for name in ("switches", "traces")}
    thread = threading.Thread(target=scan)
    thread.start()
    try:
        with (
            patch.object(rig.hand, "do", do),
            patch.multiple(remote, **asks),
            patch.object(server, "EVERYWHERE", server.LOOPBACK),
            serve(rig.daemon, None if real else rig.simulator, port) as address,
        ):
            yield address
    finally:
        wakes.put(None)
        thread.join()


def act(rig, script):
    """Has the hand do something at a rig that is being served."""
    rig.hand.do(script).result(60)
