"""Stands in for a Pico's `machine` module under MicroPython, with the matrix of hardware/pico.md on its pins.

It takes the same orders as bench.c, from descriptor 3, and gives the same reports, on descriptor 4.
"""

import select
import sys
from binascii import hexlify

POSITIONS, LANES, COINS, BUZZER, PIXELS = range(2, 10), range(10, 14), range(18, 22), 22, 16
RESTART = 3

_orders, _reports, _poller = open(3, "rb"), open(4, "wb"), select.poll()  # noqa: SIM115
_poller.register(_orders, select.POLLIN)
_pins, _closed = {}, 0


def _report(line):
    _reports.write(line.encode() + b"\n")


def _take_orders():
    global _closed
    while _poller.poll(0):
        words = _orders.readline().split()
        if not words or words[0] == b"reset":
            sys.exit(RESTART if words else 0)
        _closed = int(words[1], 16)


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = 0, 1, 2, 1

    def __init__(self, number, mode, pull=None, *, value=None):
        self.number, self.mode, self.pull, self.level = number, mode, pull, value
        _pins[number] = self
        if number in POSITIONS and mode != Pin.OPEN_DRAIN:
            _report(f"wrong GP{number} could drive a position high")

    def value(self, level=None):
        if level is None:
            return self._read()
        if self.number == POSITIONS[0] and not level:
            _take_orders()
        if self.number == BUZZER and self.mode == Pin.OUT and level != self.level:
            _report(f"buzzer {int(level)}")
        self.level = level
        return None

    def _read(self):
        if (self.mode, self.pull) != (Pin.IN, Pin.PULL_UP):
            _report(f"wrong GP{self.number} is read without its pull-up")
        if self.number in COINS:
            return 1 - (_closed >> 32 + self.number - COINS[0] & 1)
        lane = _closed >> 8 * (self.number - LANES[0])
        return int(not any(lane >> at & 1 and not _pins[number].level for at, number in enumerate(POSITIONS)))


def bitstream(pin, encoding, timing, data):
    if (pin.number, pin.mode, encoding) != (PIXELS, Pin.OUT, 0):
        _report("wrong pin or encoding for the pixels")
    if not (220 <= timing[0] <= 380 and 580 <= timing[2] <= 1000):
        _report("wrong pulses")
    _report("frame " + hexlify(data).decode())
