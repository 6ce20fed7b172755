"""The three ways to a chain of WS2812 pixels, each an Adafruit pixel buffer.

Importing Blinka detects the platform, so it is left until whoever opens the ports has set its environment.
"""

from typing import Any, Protocol

from ur_pi.config import Config
from ur_pi.devices.link import Link

Colour = tuple[int, int, int]
# Newer WS2812B pixels need 280 us of silence to latch a frame; the library's default is 80.
_RESET_SECONDS = 300e-6


class SpiBus(Protocol):
    """As much of Blinka's `busio.SPI` as Adafruit's library uses."""

    def try_lock(self) -> bool: ...
    def unlock(self) -> None: ...
    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None: ...
    def write(self, data: bytes) -> None: ...


class PixelBuffer(Protocol):
    def __setitem__(self, index: int, colour: Colour) -> None: ...
    def show(self) -> None: ...


def spi_strip(config: Config, bus: SpiBus) -> PixelBuffer:
    """Data on SPI MOSI (GPIO 10), through a level shifter."""
    from neopixel_spi import NeoPixel_SPI

    class Strip(NeoPixel_SPI):  # type: ignore[misc]
        """The library encodes a frame bit by bit. Asking it once for each byte value is far cheaper."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._pulses = []
            for value in range(256):
                super()._transmogrify([value])
                self._pulses.append(bytes(self._spibuf[:8]))

        def _transmogrify(self, buffer: bytearray) -> None:
            pulses = self._pulses
            self._spibuf[:] = b"".join([pulses[value] for value in buffer])

    leds = config.leds
    return Strip(
        bus,
        len(leds.order),
        auto_write=False,
        pixel_order=leds.colour_order.upper(),
        reset_time=_RESET_SECONDS,
        bit0=leds.bit0,
        bit1=leds.bit1,
    )


def plain_strip(config: Config, pin: Any) -> PixelBuffer:
    """Data on one of Blinka's pins, through a level shifter."""
    from neopixel import NeoPixel

    leds = config.leds
    strip: PixelBuffer = NeoPixel(
        pin, len(leds.order), auto_write=False, pixel_order=leds.colour_order.upper(), bpp=len(leds.colour_order)
    )
    return strip


def serial_strip(config: Config, link: Link) -> PixelBuffer:
    """Data on a pin of the microcontroller, which is sent the bytes in the pixels' own order."""
    from adafruit_pixelbuf import PixelBuf  # type: ignore[import-untyped]

    class Strip(PixelBuf):  # type: ignore[misc]
        def _transmit(self, buffer: bytearray) -> None:
            link.show(bytes(buffer))

    return Strip(len(config.leds.order), byteorder=config.leds.colour_order.upper())
