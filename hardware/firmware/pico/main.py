"""ur-pi's serial board, for a Raspberry Pi Pico or Pico 2 with MicroPython. Copy this one file to it, as main.py.

It samples the switches, reports them, and shows the frames that it is sent. The game is all on the host.
hardware/pico.md has the wiring, and docs/serial-protocol.md the protocol.
"""

import select
import sys
from binascii import unhexlify
from time import sleep_us, ticks_diff, ticks_ms

from machine import Pin, bitstream

# Each switch is lane -> switch -> diode -> position, with the stripe toward the position, as on a Pi.
# A Pico 2's pull-downs cannot be trusted, so here the positions are pulled low and the lanes are read.
POSITIONS = (2, 3, 4, 5, 6, 7, 8, 9)
LANES = (10, 11, 12, 13)
PLAIN_INPUTS = (18, 19, 20, 21)
BUZZER = 22
PIXELS = 16

PROTOCOL = 1
FRAME_BYTES = 600
SETTLE_US = 50
SAMPLE_MS = 5
HEARTBEAT_MS = 100
ABANDONED_MS = 2000
# How long the line is high and then low for a 0, and the same for a 1.
PULSES_NS = (350, 900, 750, 500)

CROSSINGS = len(LANES) * len(POSITIONS)
INPUTS = CROSSINGS + len(PLAIN_INPUTS)
LONGEST_LINE = len("F *0000\r") + 2 * FRAME_BYTES
START, END = b"$\n"


def crc_of_byte(value):
    crc = value << 8
    for _ in range(8):
        crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
    return crc


CRCS = [crc_of_byte(value) for value in range(256)]


def checksum(body):
    crc, table = 0, CRCS
    for byte in body:
        crc = (crc & 0xFF) << 8 ^ table[crc >> 8 ^ byte]
    return f"{crc:04X}".encode()


def send(text):
    body = text.encode()
    sys.stdout.buffer.write(b"$" + body + b"*" + checksum(body) + b"\n")


class Matrix:
    def __init__(self):
        # Open drain never drives a wire high, so neither a missing diode nor a stray wire can short two outputs.
        self.positions = [Pin(number, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for number in POSITIONS]
        self.lanes = [Pin(number, Pin.IN, Pin.PULL_UP) for number in LANES]
        self.plain = [Pin(number, Pin.IN, Pin.PULL_UP) for number in PLAIN_INPUTS]

    def sample(self):
        """A bit for each input, set if it reads high."""
        levels = 0
        for column, position in enumerate(self.positions):
            position.value(0)
            sleep_us(SETTLE_US)
            for row, lane in enumerate(self.lanes):
                levels |= lane.value() << row * len(POSITIONS) + column
            position.value(1)
        for at, pin in enumerate(self.plain):
            levels |= pin.value() << CROSSINGS + at
        return levels


class Receiver:
    """Takes a byte at a time, because any longer read waits until it is satisfied, and the switches cannot wait."""

    def __init__(self):
        self.poller = select.poll()
        self.poller.register(sys.stdin, select.POLLIN)
        self.line = bytearray(LONGEST_LINE)
        self.length = None  # Outside a line.

    def body(self):
        """Of the next sound line. None if none has come within one sample's time."""
        # MicroPython finds a local far more quickly than a global or an attribute, and a frame is 400 bytes or more.
        poll, read, line, length = self.poller.ipoll, sys.stdin.buffer.readinto, self.line, self.length
        one, started, found = bytearray(1), ticks_ms(), None
        while found is None and ticks_diff(ticks_ms(), started) < SAMPLE_MS:
            for _ in poll(1):
                if not read(one):
                    continue
                if one[0] == START:
                    length = 0
                elif length is not None and one[0] == END:
                    found, length = checked(bytes(line[:length])), None
                elif length is not None and length < LONGEST_LINE:
                    line[length] = one[0]
                    length += 1
                else:
                    length = None
        self.length = length
        return found


def checked(line):
    line = line.rstrip(b"\r")
    return line[:-5] if len(line) > 5 and line[-5:] == b"*" + checksum(line[:-5]) else None


class Board:
    def __init__(self):
        self.matrix = Matrix()
        self.buzzer = Pin(BUZZER, Pin.OUT, value=0)
        self.pixels = Pin(PIXELS, Pin.OUT, value=0)
        self.reported = self.heard_at = None
        self.sampled_at = self.reported_at = ticks_ms()

    def show(self, frame):
        # The pixels need the line low for this long before a frame.
        sleep_us(300)
        bitstream(self.pixels, 0, PULSES_NS, frame)

    def go_dark(self):
        self.buzzer.value(0)
        self.show(bytes(FRAME_BYTES))

    def greet(self):
        send(f"H ur-pi {PROTOCOL} {INPUTS} {FRAME_BYTES}")
        self.reported = None

    def obey(self, body):
        # A host that comes back must learn that the pixels were blanked.
        if body == b"?" or self.heard_at is None:
            self.greet()
        self.heard_at = ticks_ms()
        if body.startswith(b"F "):
            try:  # noqa: SIM105 (MicroPython has no contextlib)
                self.show(unhexlify(body[2:]))
            except ValueError:
                pass
        elif body in (b"B 0", b"B 1"):
            self.buzzer.value(body == b"B 1")
        send("K")

    def tick(self, now):
        if ticks_diff(now, self.sampled_at) >= SAMPLE_MS:
            self.sampled_at, levels = now, self.matrix.sample()
            if levels != self.reported or ticks_diff(now, self.reported_at) >= HEARTBEAT_MS:
                digits = f"{levels:X}"
                send("S " + "0" * ((INPUTS + 3) // 4 - len(digits)) + digits)
                self.reported, self.reported_at = levels, now
        if self.heard_at is not None and ticks_diff(now, self.heard_at) > ABANDONED_MS:
            self.heard_at = None
            self.go_dark()


def main():
    board, receiver = Board(), Receiver()
    board.go_dark()
    board.greet()
    try:
        while True:
            if body := receiver.body():
                board.obey(body)
            board.tick(ticks_ms())
    finally:
        # Ctrl+C still stops it, so that Thonny or mpremote can replace this file.
        board.go_dark()


main()
