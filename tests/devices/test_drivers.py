from collections import Counter
from random import Random

import pytest
from gpiozero import OutputDevice
from gpiozero.pins.mock import MockFactory

from ur_pi.config import parse_config
from ur_pi.devices import Hardware, Ports, throw_dice
from ur_pi.devices.buzzer import Buzzer
from ur_pi.twin import Circuit, Strip


class Wire(Strip):
    def write(self, data):
        self.data = data
        super().write(data)


def board(text="", sleep=lambda seconds: None, **overrides):
    config = parse_config(text, **overrides)
    circuit, wire = Circuit(config), Wire(config)
    return Hardware(config, Ports(circuit.factory, wire), sleep), circuit, wire


@pytest.mark.parametrize(
    "text", ['play.dice = "keys"', 'play.dice = "coins"', 'play.dice = "coins"\ncoins.marked = "high"']
)
def test_any_set_of_switches_is_read_without_ghosts(text):
    hardware, circuit, _ = board(text)
    config, random = parse_config(text), Random(0)
    names = [*(name for row in config.matrix.grid for name in row), *config.single_switches]
    for _ in range(200):
        circuit.closed = frozenset(random.sample(names, random.randrange(len(names))))
        assert hardware.switches.scan() == circuit.closed


def test_one_lane_at_a_time_is_high_and_settles_before_it_is_read():
    seen = []
    hardware, circuit, _ = board(sleep=lambda seconds: seen.append((seconds, levels(17, 27, 22), levels(18, 25))))

    def levels(*pins):
        return "".join(str(int(circuit.factory.pin(pin).state)) for pin in pins)

    circuit.closed = frozenset({"A1", "C4"})
    hardware.switches.scan()
    assert seen == [(100e-6, "100", "10"), (100e-6, "010", "00"), (100e-6, "001", "01")]
    assert levels(17, 27, 22) == "100"
    hardware.switches.scan()
    assert seen[3:] == seen[1:3]


def test_the_bytes_on_the_wire_are_green_red_blue_between_two_resets():
    hardware, _, wire = board("leds.brightness = 1")
    hardware.pixels.show({"A1": (255, 0, 0)})
    red, dark = b"\xc0" * 8 + b"\xf0" * 8 + b"\xc0" * 8, b"\xc0" * 24
    assert wire.data == bytes(240) + red + dark + red + dark * 69 + bytes(240)


@pytest.mark.parametrize(
    "text", ['leds.colour_order = "BRG"', 'leds.colour_order = "GRBW"', "leds.bit0 = 0x80\nleds.bit1 = 0xF8"]
)
def test_the_twin_decodes_what_was_sent(text):
    hardware, _, wire = board(text)
    hardware.pixels.show({"A1": (255, 128, 0), "die-4": (200, 200, 200)})
    assert wire.lights == hardware.pixels.lights
    assert (wire.lights["A1"], wire.lights["die-4"]) == ((153, 34, 0), (90, 90, 90))


def test_a_faint_light_survives_the_lowest_brightness():
    hardware, _, wire = board("leds.brightness = 0.05")
    hardware.pixels.show({"A1": (64, 45, 0)})
    assert wire.lights["A1"] == (1, 1, 0)


def test_an_unchanged_frame_is_not_sent_and_closing_blanks_the_leds():
    hardware, circuit, wire = board()
    hardware.pixels.show({"A1": (255, 0, 0)})
    hardware.pixels.show({"A1": (255, 0, 0)})
    assert wire.frames == 1
    hardware.buzzer.play([100], now=0)
    hardware.buzzer.tick(0)
    hardware.close()
    assert (set(wire.lights.values()), circuit.buzzing) == ({(0, 0, 0)}, False)


def test_cues_follow_one_another_but_do_not_pile_up():
    output = OutputDevice(26, pin_factory=MockFactory())
    buzzer, sounding = Buzzer(output), 0
    for _ in range(50):
        buzzer.play([400], now=0)
    for now in range(0, 30_000, 10):
        buzzer.tick(now)
        sounding += 10 * output.value
    assert sounding == 3 * 400


def test_each_die_is_one_bit_of_the_systems_random_source(monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)
    counts = Counter(sum(throw_dice()) for _ in range(16_000))
    assert [round(counts[roll] / 1000) for roll in range(5)] == [1, 4, 6, 4, 1]
