"""The rig behind the real HTTP server. Its fake clock runs only while somebody waits for it."""

import json
import threading
import urllib.error
import urllib.request
from contextlib import contextmanager
from queue import SimpleQueue

from ur_pi.web import serve

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def request(address, path, body=None, **headers):
    """The status and the JSON of the answer. A body makes it a POST."""
    data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", **{key.replace("_", "-"): value for key, value in headers.items()}}
    try:
        with _DIRECT.open(urllib.request.Request(address + path, data, headers), timeout=20) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


@contextmanager
def served(rig, after_each_act=0):
    """Each act of the hand is scanned to its end and `after_each_act` milliseconds beyond, before it is answered."""
    wakes, queue_script = SimpleQueue(), rig.hand.do

    def lingering(script):
        yield from script
        yield after_each_act

    def do(script):
        done = queue_script(lingering(script))
        wakes.put(True)
        return done

    def scan():
        while wakes.get():
            while not rig.hand.idle:
                rig.wait(10)

    rig.hand.do = do
    thread = threading.Thread(target=scan)
    thread.start()
    try:
        with serve(rig.simulator.daemon, rig.simulator, 0) as address:
            yield address
    finally:
        wakes.put(False)
        thread.join()
