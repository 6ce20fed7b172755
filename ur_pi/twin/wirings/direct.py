"""A switch behind each mock pin."""

from ur_pi.config import NOTHING
from ur_pi.twin.circuit import Circuit


def wire(circuit: Circuit) -> None:
    direct = circuit.config.direct
    for pin, name in zip(direct.pins, direct.inputs, strict=True):
        if name != NOTHING:
            circuit.feed_from_switch(pin, name)
