"""A wiring and an LED driver on a made-up bus, and their twin. The product knows of them only through the registry."""

from ur_pi.drivers.header import PinUse
from ur_pi.drivers.leds.base import LedDriver
from ur_pi.drivers.values import NOTHING, Level, Names, Pin
from ur_pi.drivers.wirings.base import Reader, SharedPart, Wiring
from ur_pi.game import BOARDS

SWITCHES = [*BOARDS["ur"].squares, NOTHING]


class ToyWiring(Wiring, frozen=True):
    name = "toy"
    summary = "a made-up bus"
    defaults = f'[toy]\nwire = 2\ninputs = {SWITCHES}\nactive = "low"\n'
    other_defaults = "buttons.undo = 17"
    twin = __name__

    wire: Pin
    inputs: Names
    active: Level

    def used_pins(self):
        return [PinUse(self.wire, "toy.wire", "Toy bus")]

    def input_place(self, index):
        return f"socket {index}"

    def shared_parts(self):
        return [SharedPart("plug", "the red plug", self.inputs[:4], "Push it in.")]

    def sheet(self):
        return ["Each switch has a socket."]

    def open(self, connections):
        return ToyReader(self.inputs, connections)


class ToyReader(Reader):
    def __init__(self, names, connections):
        self._names, self._closed_level = names, connections.closed_level
        self._levels = connections.ports.others["toy levels"]

    def closed(self):
        levels = zip(self._names, self._levels(), strict=True)
        return [name for name, level in levels if name != NOTHING and level == self._closed_level(name)]


class ToyLeds(LedDriver):
    name = "toy_lamps"
    twin = __name__

    def used_pins(self):
        return [PinUse(9, "leds.driver", "Toy lamps")]

    def data_place(self):
        return "the green plug"

    def open(self, ports):
        return ToyBuffer(self.leds, ports.others["toy frames"])


class ToyBuffer(list):
    def __init__(self, leds, send):
        super().__init__([(0, 0, 0)] * len(leds.order))
        self._channels, self._send = leds.colour_order, send

    def show(self):
        self._send(bytes((*pixel, 0)["rgbw".index(channel)] for pixel in self for channel in self._channels))


def connect(circuit, strip, ports):
    def levels():
        if circuit.unplugged:
            raise OSError("no answer")
        return [(name in circuit.contacts) == circuit.config.closed_level(name) for name in circuit.config.inputs]

    return ports.with_other("toy levels", levels).with_other("toy frames", strip.latch)
