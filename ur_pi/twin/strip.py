"""A chain of WS2812 pixels that listens to the SPI bus."""

from functools import cache

from ur_pi.config import Config

# A pixel tells a 1 from a 0 by how long the line stays high, and latches after a long silence.
_ONE_SECONDS = 0.5e-6
_LATCH_SECONDS = 280e-6


class Strip:
    def __init__(self, config: Config) -> None:
        self._order = config.leds.order
        self._channels = config.leds.colour_order
        self._baudrate = 1
        self._latched = b""
        self.frames = 0

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        self._baudrate = baudrate

    def write(self, data: bytes) -> None:
        if data.endswith(bytes(int(_LATCH_SECONDS * self._baudrate / 8))):
            self._latched = bytes(data)
            self.frames += 1

    @property
    def lights(self) -> dict[str, tuple[int, int, int]]:
        """Each light's red, green and blue, decoded from the pulses of the last frame. Any thread may ask."""
        bits = self._latched.strip(b"\0").translate(_digits(self._baudrate))
        levels = iter([int(bits[at : at + 8], 2) for at in range(0, len(bits), 8)])
        lights = {}
        for light in self._order:
            pixel = {channel: next(levels, 0) for channel in self._channels}
            red, green, blue = (min(255, pixel[channel] + pixel.get("w", 0)) for channel in "rgb")
            lights[light] = (red, green, blue)
        return lights


@cache
def _digits(baudrate: int) -> bytes:
    """The digit that a pixel reads from each SPI byte."""
    return bytes(b"01"[byte.bit_count() / baudrate > _ONE_SECONDS] for byte in range(256))
