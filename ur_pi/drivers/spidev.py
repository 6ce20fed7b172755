"""A quicker way to the SPI bus, for frames that fit one transfer."""

from os import write

from ur_pi.drivers.ports import SpiBus

SET_UP_EVERY = 50


class QuickBus:
    """For each write, Blinka sets the bus up anew and copies the bytes several times. The kernel keeps the settings, so
    most frames are written straight to `device`. Now and then one goes through Blinka, in case another program has
    changed them."""

    def __init__(self, bus: SpiBus, device: int) -> None:
        self._bus, self._device = bus, device
        self._quick_writes = 0

    def try_lock(self) -> bool:
        return self._bus.try_lock()

    def unlock(self) -> None:
        self._bus.unlock()

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        self._bus.configure(baudrate=baudrate, polarity=polarity, phase=phase)
        self._quick_writes = 0

    def write(self, data: bytes) -> None:
        if self._quick_writes:
            self._quick_writes -= 1
            write(self._device, data)
        else:
            self._bus.write(data)
            self._quick_writes = SET_UP_EVERY - 1
