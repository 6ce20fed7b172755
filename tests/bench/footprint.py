"""The processor time and memory of `ur-pi sim` in mid-game, and its growth over a simulated hour of play."""

import gc
import multiprocessing
import tempfile
import time
from pathlib import Path
from random import Random

import psutil

from tests.bench.result import Result
from tests.support.process import sim_process
from tests.support.rig import Rig
from tests.support.served import request
from ur_pi.cli.process import logging_to

SECONDS = 30
MINUTE_MS = 60_000
# The allocator's pools move by a few pages. One byte kept from each scan would be 360 kB.
NOISE_KB = 200


def measure():
    share, megabytes = awake()
    yield Result(f"processor, pieces breathing, {SECONDS} s", f"{share:.1f} % of a core", "at most 4 %", share <= 4)
    yield Result("resident memory", f"{megabytes:.1f} MB", "at most 60 MB", megabytes <= 60)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        kilobytes, objects = pool.apply(growth)
    figures = f"{kilobytes:+.0f} kB resident, {objects:+} objects"
    yield Result("growth over a simulated hour of play", figures, f"none, within {NOISE_KB} kB", kilobytes <= NOISE_KB)


def awake():
    with tempfile.TemporaryDirectory() as folder, sim_process(Path(folder), "--dice", "keys") as (child, address):
        for key, source in ("4", "start"), ("3", "start"), ("2", "start"), ("2", "start"), ("1", None):
            time.sleep(1)
            for pressed in (True, False):
                request(address, "api/sim/button", {"button": key, "pressed": pressed})
            if source:
                request(address, "api/sim/move", {"from": source})
        state = request(address, "api/state")[1]
        assert (state["phase"], len(state["sensed"])) == ("choosing", 4)
        process = psutil.Process(child.pid)
        process.cpu_percent()
        time.sleep(SECONDS)
        return process.cpu_percent(), process.memory_info().rss / 1e6


def growth():
    """Measured between two new games, so that the turns of a game in play do not count."""

    def size_after(minutes):
        until = rig.now + minutes * MINUTE_MS
        while rig.now < until or rig.game.turns:
            rig.wait(1000)
            # The fake clock outruns the log's thread, which in real time has a second to catch up.
            time.sleep(0.001)
        gc.collect()
        return len(gc.get_objects()), psutil.Process().memory_info().rss

    with tempfile.TemporaryDirectory() as folder, logging_to(Path(folder)):
        rig = Rig(demo=Random(0), data_dir=Path(folder))
        size_after(1)
        objects, resident = size_after(1)
        more_objects, more_resident = size_after(60)
        rig.close()
    return (more_resident - resident) / 1000, more_objects - objects
