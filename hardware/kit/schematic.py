"""The schematics, by schemdraw."""

from collections.abc import Callable

import schemdraw.elements as elm
from schemdraw import Drawing

from hardware.kit.circuit import FUSE_HOLD_MA, GROUNDS, SUPPLY_MA, THREE_VOLTS, pins
from hardware.kit.design import config
from hardware.kit.figures import plan, svg
from ur_pi.drivers.header import PinUse


def drawings() -> dict[str, bytes]:
    return {f"drawings/schematic-{draw.__name__[1:]}.svg": _sheet(draw) for draw in (_driver, _matrix, _deck)}


def _sheet(draw: Callable[[Drawing], None]) -> bytes:
    sheet = Drawing(unit=2, fontsize=12, lw=1.5)
    draw(sheet)
    left, bottom, right, top = sheet.get_bbox()
    figure, axes = plan((right - left) / 2, (top - bottom) / 2, "")
    sheet.draw(show=False, canvas=axes)
    axes.set(xlim=(left, right), ylim=(bottom - 0.2, top + 0.2))
    return svg(figure)


def _named(use: PinUse) -> str:
    return f"{use.signal}\nGPIO {use.gpio}, pin {use.header}"


def _terminal(at: tuple[float, float], words: str, side: str = "left") -> elm.Element:
    return elm.Dot(open=True).right().at(at).label(words, side)


def _driver(sheet: Drawing) -> None:
    sheet += _terminal((0, 0), f"IN 5 V\nfrom the {SUPPLY_MA / 1000:g} A supply,\nand on to the Pi's plug")
    sheet += elm.Line().right(1.5).dot()
    sheet += elm.Vdd().label("5 V")
    sheet += elm.Fuse().right(5).label(f"F1, holds {FUSE_HOLD_MA / 1000:g} A").dot()
    sheet += elm.Line().right(5.5)
    sheet += _terminal((12, 0), "OUT 5 V", "right")
    sheet += elm.Capacitor(polar=True).at((6.5, 0)).down().label("C1, 1000 µF", "bottom").dot()
    sheet += elm.Capacitor().at((1.5, 0)).down().label("C2, 100 nF\nbeside U1", "bottom").dot()
    sheet += elm.Line().at((0, -2)).right(12)
    sheet += elm.Ground().at((4.5, -2))
    sheet += elm.Dot()
    sheet += _terminal((0, -2), f"IN ground, and\nthe Pi's pin {GROUNDS['driver']}")
    sheet += _terminal((12, -2), "OUT ground", "right")

    legs = [
        elm.IcPin("1A", "2", "left", anchorname="a"),
        elm.IcPin("1Y", "3", "right", anchorname="y"),
        elm.IcPin("VCC", "14", "top", anchorname="vcc"),
        elm.IcPin("GND", "7", "bottom", anchorname="gnd"),
    ]
    chip = sheet.add(
        elm.Ic(pins=legs, size=(4, 3)).right().anchor("a").at((2, -6.5)).label("U1, 74AHCT125", ofst=(0, 0.4))
    )
    sheet += elm.Vdd().at(chip.vcc).label("5 V")
    sheet += elm.Ground().at(chip.gnd).label("Also ground pin 1, and the spare\ninputs 4, 5, 9, 10, 12 and 13", "right")
    sheet += elm.Line().at(chip.a).tox(0)
    sheet += _terminal((0, -6.5), _named(*pins("leds")))
    sheet += elm.Resistor().at(chip.y).tox(12).label("R1, 330 Ω")
    sheet += _terminal((12, -6.5), "OUT data", "right")

    sheet += elm.Resistor().at((0, -14)).right(4).label("R2, 1 kΩ")
    switch = sheet.add(elm.BjtNpn(circle=True).anchor("base").label("Q1, 2N3904", "right"))
    sheet += _terminal((0, -14), _named(*pins("buzzer")))
    sheet += elm.Ground().at(switch.emitter)
    sheet += elm.Dot().at(switch.collector)
    sheet += elm.Diode().up().label("D1, 1N4148").dot()
    sheet += elm.Vdd().label("5 V")
    sheet += elm.Line().right(2.5)
    sheet += elm.RBox().down().label("BZ1, active buzzer,\nits + to 5 V", "bottom")
    sheet += elm.Line().tox(switch.collector)


def _matrix(sheet: Drawing) -> None:
    lanes, positions, step, drop = pins("matrix.lanes"), pins("matrix.positions"), 3.2, 4.4
    for row, (lane, names) in enumerate(zip(lanes, config.matrix.grid, strict=True)):
        y = -row * drop
        sheet += elm.Line().at((-1, y)).tox((len(positions) - 1) * step)
        sheet += _terminal((-1, y), _named(lane))
        for column, name in enumerate(names):
            sheet += elm.Dot().at((column * step, y))
            switch = elm.Button() if name.startswith("key") else elm.SwitchReed()
            sheet += switch.down(3).label(name, "top", ofst=0.15)
            sheet += elm.Diode(reverse=config.matrix.active == "low").right(1.5).dot()
    bottom = -len(lanes) * drop
    for column, position in enumerate(positions):
        sheet += elm.Line().at((column * step + 1.5, -3)).toy(bottom)
        sheet += _terminal((column * step + 1.5, bottom), _named(position).replace(", ", "\n"), "bottom")


def _deck(sheet: Drawing) -> None:
    for row, use in enumerate(buttons := pins("buttons")):
        sheet += elm.Button().at((0, -2.5 * row)).right(3).dot()
        sheet += _terminal((0, -2.5 * row), _named(use))
    sheet += elm.Line().at((3, 0)).toy(bottom := -2.5 * len(buttons) + 0.5)
    sheet += _terminal((3, bottom), f"Ground, pin {GROUNDS['buttons']}", "bottom")

    for row, use in enumerate(pins("coins")):
        legs = [elm.IcPin("DO", side="left"), elm.IcPin("GND", side="right"), elm.IcPin("VCC", side="right")]
        module = sheet.add(
            elm.Ic(pins=legs, size=(3.4, 1.6)).right().anchor("DO").at((9, -2.5 * row)).label("TCRT5000", "top")
        )
        sheet += _terminal(module.DO, _named(use))
        for leg, x, end in ((module.GND, 14.2, bottom), (module.VCC, 15.2, 1.5)):
            sheet += elm.Line().at(leg).tox(x).dot()
            sheet += elm.Line().toy(end)
    sheet += _terminal((14.2, bottom), f"Ground, pin {GROUNDS['coins']}", "bottom")
    sheet += _terminal((15.2, 1.5), f"3.3 V, pin {THREE_VOLTS}", "top")
