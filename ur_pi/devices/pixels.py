"""The LEDs."""

from collections.abc import Mapping
from typing import Protocol

from ur_pi.config import Config

Colour = tuple[int, int, int]
_OFF = (0, 0, 0)
# Newer WS2812B pixels need 280 us of silence to latch a frame; the library's default is 80.
_RESET_SECONDS = 300e-6


class SpiBus(Protocol):
    """As much of Blinka's `busio.SPI` as Adafruit's library uses."""

    def try_lock(self) -> bool: ...
    def unlock(self) -> None: ...
    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None: ...
    def write(self, data: bytes) -> None: ...


class Pixels:
    """A WS2812 chain whose data input is on SPI MOSI (GPIO 10), through a level shifter."""

    def __init__(self, config: Config, bus: SpiBus) -> None:
        # Importing Blinka detects the platform, so whoever opens the bus must have set its environment first.
        from neopixel_spi import NeoPixel_SPI

        leds = config.leds
        self._order = leds.order
        self._strip = NeoPixel_SPI(
            bus,
            len(leds.order),
            auto_write=False,
            pixel_order=leds.colour_order.upper(),
            reset_time=_RESET_SECONDS,
            bit0=leds.bit0,
            bit1=leds.bit1,
        )
        # At a low brightness a faint glow would round to nothing, and with it would go its meaning.
        self._levels = [
            max(int(level >= 32), round(255 * leds.brightness * (level / 255) ** leds.gamma)) for level in range(256)
        ]
        self._buffered: list[Colour] = [_OFF] * len(leds.order)
        self._sent: tuple[Colour, ...] | None = None

    @property
    def lights(self) -> dict[str, Colour]:
        """The bytes that each light was last sent."""
        return dict(zip(self._order, self._sent or [_OFF] * len(self._order), strict=True))

    def show(self, frame: Mapping[str, Colour]) -> None:
        """Send a frame, unless the pixels already show it. A light that it leaves out goes dark."""
        levels = self._levels
        for index, light in enumerate(self._order):
            red, green, blue = frame.get(light, _OFF)
            colour = (levels[red], levels[green], levels[blue])
            if colour != self._buffered[index]:
                self._strip[index] = self._buffered[index] = colour
        if (buffered := tuple(self._buffered)) != self._sent:
            # If this transfer fails, nobody knows what the pixels show, and the next frame must be sent.
            self._sent = None
            self._strip.show()
            self._sent = buffered
