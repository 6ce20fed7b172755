"""The host's side of the conversation with a serial board. It does no I/O, and time is an argument.

The scan thread calls `levels`, `show` and `sound`, which only read or replace an attribute and so never block.
Whoever has the port calls `exchange` and `lose`. An AVR is deaf while it writes to its pixels, so one line is sent at
a time, and the next waits for its answer. Frames are not queued: the latest is sent.
"""

import re
from contextlib import suppress

from ur_pi.config import Config
from ur_pi.devices.protocol import VERSION, Greeting, Lines, encode

ANSWER_MS = 250
"""Before a line is taken for lost."""
HEARTBEAT_MS = 500
SILENCE_MS = 600
"""Six of the board's heartbeats."""
UNPLUGGED = "the board was unplugged: plug it in again"
_SILENT = "the board is silent: check its USB cable, and that it has ur-pi's firmware and the speed in serial.baud"


class LinkError(OSError):
    """The board cannot be reached just now. The message is a clause, with the cure."""


class Link:
    def __init__(self, config: Config) -> None:
        leds = config.leds
        self._inputs = len(config.inputs) if config.switches.wiring == "serial" else 0
        self._frame_bytes = len(leds.order) * len(leds.colour_order) if config.led_driver == "serial" else 0
        self._frame, self._sounding = b"", False
        self._levels = self._heard_at = self._sent_at = 0
        self.lose(_SILENT)

    def levels(self) -> int:
        """A bit for each input, set if it reads high."""
        if trouble := self.trouble:
            raise LinkError(trouble)
        return self._levels

    def show(self, frame: bytes) -> None:
        self._frame = frame
        # Where the switches are on the link too, they report its trouble.
        if (trouble := self.trouble) and not self._inputs:
            raise LinkError(trouble)

    def sound(self, on: bool) -> None:
        self._sounding = on

    @property
    def delivered(self) -> bool:
        """Whether the board has taken the latest frame and buzzer level."""
        return not self._awaited and (self._frame_sent, self._sounding_sent) == (self._frame, self._sounding)

    def lose(self, trouble: str) -> None:
        """Start again from the greeting."""
        self.trouble = trouble
        self.greeting: Greeting | None = None
        self._lines = Lines()
        self._heard = self._awaited = False
        self._forget_sent()

    def exchange(self, received: bytes, now: int) -> bytes:
        """Take what has arrived, and give what is to be sent."""
        for words in self._lines.feed(received):
            self._heard, self._heard_at = True, now
            with suppress(ValueError):
                self._take(words)
        if self._heard and now - self._heard_at > SILENCE_MS:
            self.lose(_SILENT)
        if self._awaited and now - self._sent_at > ANSWER_MS:
            self._awaited = False
            self._forget_sent()
        # Nothing is sent to a bootloader, or to a device that is not a board.
        if not self._heard or self._awaited or not (body := self._next(now)):
            return b""
        self._awaited, self._sent_at = True, now
        return encode(body)

    def _forget_sent(self) -> None:
        self._frame_sent: bytes = b""
        self._sounding_sent: bool | None = None

    def _take(self, words: list[str]) -> None:
        match words:
            case ["H", "ur-pi", version, *sizes]:
                inputs, frame_bytes = map(int, sizes[:2]) if int(version) == VERSION else (0, 0)
                self.greeting = Greeting(int(version), inputs, frame_bytes)
                self._forget_sent()
                self.trouble = self._misfit(self.greeting) or self.trouble
            case ["S", levels] if self.greeting and not self._misfit(self.greeting):
                if re.fullmatch(f"[0-9A-F]{{{(self.greeting.inputs + 3) // 4}}}", levels):
                    self._levels, self.trouble = int(levels, 16), ""
            case ["K"]:
                self._awaited = False

    def _misfit(self, greeting: Greeting) -> str:
        if greeting.version != VERSION:
            return f"the firmware speaks protocol {greeting.version}, not {VERSION}: upload this release's firmware"
        if greeting.inputs < self._inputs:
            return (
                f"the firmware has {greeting.inputs} inputs, not {self._inputs}: shorten serial.grid or serial.inputs"
            )
        if greeting.frame_bytes < self._frame_bytes:
            return f"the firmware holds {greeting.frame_bytes} pixel bytes, not {self._frame_bytes}: shorten leds.order"
        return ""

    def _next(self, now: int) -> str:
        frame, sounding = self._frame, self._sounding
        if not self.greeting:
            return "?"
        if self.trouble:
            return ""
        if sounding == self._sounding_sent and frame != self._frame_sent:
            self._frame_sent = frame
            return f"F {frame.hex().upper()}"
        if sounding != self._sounding_sent or now - self._sent_at >= HEARTBEAT_MS:
            self._sounding_sent = sounding
            return f"B {sounding:d}"
        return ""
