"""WS2812 pixels on a pin of the microcontroller, which is sent the bytes in the pixels' own order."""

from ur_pi.drivers.leds.base import LedDriver, PixelBuffer
from ur_pi.drivers.ports import Ports

_DATA_PIN = "D13"


class SerialLeds(LedDriver):
    name = "serial"
    twin = "ur_pi.twin.arduino"
    needs_pi = False
    uses_serial = True

    def data_place(self) -> str:
        return f"the Arduino's {_DATA_PIN}"

    def arduino_pins(self) -> dict[str, str]:
        return {_DATA_PIN: "LED data"}

    def open(self, ports: Ports) -> PixelBuffer:
        from adafruit_pixelbuf import PixelBuf  # type: ignore[import-untyped]

        assert ports.link
        send = ports.link.show

        class SerialStrip(PixelBuf):  # type: ignore[misc]
            def _transmit(self, buffer: bytearray) -> None:
                send(bytes(buffer))

        return SerialStrip(len(self.leds.order), byteorder=self.leds.colour_order.upper())
