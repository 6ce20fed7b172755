"""The reeds, buttons, keys and coin sensors.

They are polled as plain inputs and debounced by the referee. gpiozero's own debouncing differs from one pin factory
to the next, and its event classes depend on a callback thread that one exception ends for good.
"""

from collections.abc import Collection
from contextlib import ExitStack

from gpiozero import Factory, InputDevice

from ur_pi.config import COINS, Config
from ur_pi.drivers.wirings.base import Reader
from ur_pi.errors import UserError, WordedError
from ur_pi.messages import Phrase

_DICE_PINS_TAKEN = Phrase(
    "dice-pins-taken",
    "Cannot claim the pins of those dice ({error}). Turn off whatever else uses them: "
    "the serial console holds GPIO 15. `ur-pi doctor` says more.",
)


class ScanError(UserError, OSError):
    """The switches cannot be read just now. Programs that scan a board themselves catch this as an OSError."""


class Switches:
    """Those on the wiring's inputs, and the buttons and coin sensors that have a pin of their own."""

    def __init__(self, config: Config, wiring: Reader, factory: Factory | None) -> None:
        self.wiring = wiring
        self._config = config
        self._factory = factory
        self._devices: dict[str, InputDevice] = {}
        self._claim([config.play.dice])

    def use_dice(self, kinds: Collection[str]) -> None:
        """Claim the pins of these kinds of dice and release the others. If a claim fails, nothing changes."""
        try:
            self._claim(kinds)
        except Exception as error:  # Each pin library has errors of its own.
            raise UserError(_DICE_PINS_TAKEN(error=str(error))) from None

    def _claim(self, kinds: Collection[str]) -> None:
        config, devices = self._config, {}
        with ExitStack() as claimed:
            for name, number in config.own_pins(kinds).items():
                devices[name] = self._devices.get(name) or claimed.enter_context(
                    InputDevice(number, pull_up=not config.closed_level(name), pin_factory=self._factory)
                )
            claimed.pop_all()
        for name in self._devices.keys() - devices.keys():
            self._devices[name].close()
        self._devices = devices
        self._singles = [(name, device.pin, config.closed_level(name)) for name, device in devices.items()]
        self._unread = frozenset(() if "coins" in kinds else COINS)

    def scan(self) -> frozenset[str]:
        """The names of the switches that are closed at this moment, bounce and all."""
        try:
            closed = self.wiring.closed()
            closed += [name for name, pin, closed_level in self._singles if pin.state == closed_level]
        except Exception as error:  # Each pin library has errors of its own.
            cause = error.message if isinstance(error, WordedError) else str(error)
            raise ScanError(self._config.wiring.scan_failed(error=cause)) from error
        return frozenset(closed) - self._unread

    def close(self) -> None:
        for device in self._devices.values():
            device.close()
