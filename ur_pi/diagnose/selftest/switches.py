"""Watches every switch while the maker works them, and tells a bad switch from a bad wire."""

from collections.abc import Iterable, Iterator, Sequence

from ur_pi.config import COINS, CONTROLS, DICE_SWITCHES, KEYS, Config
from ur_pi.config.places import lane_wire, position_wire, switch_place
from ur_pi.devices.strips import Colour
from ur_pi.diagnose.probe import ENTER, Mark, Probe, Procedure, Step
from ur_pi.diagnose.selftest.scope import SPARE, Scope
from ur_pi.diagnose.selftest.verdict import Kind, Verdict

_GLOWS: dict[Mark, Colour] = {"closed": (255, 255, 255), "done": (0, 110, 0), "bad": (255, 0, 0), "wanted": (0, 0, 120)}
_CONTROL_LIGHTS = {
    "roll": "light-start",
    "undo": "light-home",
    "menu": "dark-start",
    "key-0": "dark-home",
    **{name: f"die-{name[-1]}" for name in (*KEYS[1:], *COINS)},
}


def glow(probe: Probe, marks: dict[str, Mark]) -> None:
    """Each square's light shows its mark. A button, key or coin borrows one of the extra lights while it is closed."""
    frame = {name: _GLOWS[mark] for name, mark in marks.items()}
    probe.show(frame | {_CONTROL_LIGHTS[name]: _GLOWS["closed"] for name in probe.closed.intersection(CONTROLS)})


def try_switches(probe: Probe, scope: Scope, verdict: Verdict) -> Procedure[None]:
    config, expected = scope.config, scope.switches
    step = Step("visit", "Switches", _instruction(expected), {ENTER: "I have tried them all"}, tuple(expected))

    def still_closed() -> list[str]:
        return [name for name in expected if name in probe.closed and name not in (*COINS, *probe.chattering)]

    def strays() -> list[str]:
        return [switch_place(config, name) for name in probe.changed_at if name.startswith(SPARE)]

    while (yield step) != ENTER:
        left = sum(name not in probe.changed_at for name in expected)
        note = f"{left} to go." if left else "All have answered."
        note += "".join(f" Something is wired to {place}, where the config has nothing." for place in strays())
        step = step._replace(marks=_mark(probe, expected), note=note)
    step = Step("clear", "Switches", "Take every piece off the board.", {ENTER: "the board is empty"})
    while still_closed() and (yield step) != ENTER:
        step = step._replace(marks=_mark(probe, expected))
    probe.show({})

    stuck = still_closed()
    dead = [name for name in expected if name not in probe.changed_at and name not in stuck]
    for kind in scope.optional:
        if (names := set(DICE_SWITCHES[kind]).intersection(expected)) and names <= set(dead):
            verdict.untried.append(f"The {kind} never answered. That is right if the board has none.")
            verdict.unusable |= names
            expected, dead = ([name for name in each if name not in names] for each in (expected, dead))
    _judge(config, expected, dead, stuck, verdict)
    for name in sorted(probe.chattering.intersection(expected)):
        cure = "Resolder its joints. If it does so only under a piece, the magnet is too far off: move the reed."
        verdict.add("chatter", (name,), f"{name} ({switch_place(config, name)}) chatters.", _cure(name, cure))
    for place in strays():
        verdict.add("config", (), f"A switch is wired to {place}, where the config has none.", "Run `ur-pi calibrate`.")
    if good := [name for name in expected if name not in verdict.unusable]:
        verdict.passed.append(f"Switches: {' '.join(good)}")
    verdict.unusable |= probe.chattering


def _mark(probe: Probe, expected: Sequence[str]) -> dict[str, Mark]:
    layers: dict[Mark, Iterable[str]] = {
        "wanted": expected,
        "done": probe.changed_at,
        "closed": probe.closed,
        "bad": probe.chattering,
    }
    marks = {name: mark for mark, names in layers.items() for name in names}
    glow(probe, marks)
    return marks


def _judge(config: Config, expected: list[str], dead: list[str], stuck: list[str], verdict: Verdict) -> None:
    wiring = config.switches.wiring
    for kind, wire, wired in _wires(config, expected):
        names = tuple(name for name in wired if name in expected)
        if len(names) < 2 or verdict.unusable.issuperset(names):
            continue
        if set(dead).issuperset(names):
            verdict.add(kind, names, f"Nothing on {wire} answers: {' '.join(names)}.", _WIRE_CURES[kind])
        elif set(stuck).issuperset(names):
            cure = f"Look for a short. If there is none, change {wiring}.active, or run `ur-pi calibrate switches`."
            verdict.add(kind, names, f"Everything on {wire} is stuck closed: {' '.join(names)}.", cure)
    for name in dead:
        if name not in verdict.unusable:
            diode = ", and that its diode is not backward" if any(name in row for row in config.grid) else ""
            aim = "" if name in CONTROLS else " A magnet right over a reed's middle does not close it: offset it 10 mm."
            verdict.add(
                "dead",
                (name,),
                f"{name} ({switch_place(config, name)}) is dead.",
                _cure(name, f"Check its wires and joints{diode}.{aim}"),
            )
    for name in stuck:
        if name not in verdict.unusable:
            cure = "Look for a solder bridge" + (
                "." if name in CONTROLS else " or a magnet nearby, or replace the reed."
            )
            verdict.add("stuck", (name,), f"{name} ({switch_place(config, name)}) is stuck closed.", cure)


_WIRE_CURES: dict[Kind, str] = {
    "silent": "Check the cable against `ur-pi wiring`, and the ground. If the diodes or the switches' common wire are "
    "the other way round, `ur-pi calibrate switches` learns that.",
    "lane": "Check that wire from end to end, and that its diodes are not backward.",
    "position": "Check that wire from end to end.",
    "chip": "Check its power, its load and clock wires, and the wire from its pin 9.",
}


def _wires(config: Config, expected: Sequence[str]) -> Iterator[tuple[Kind, str, Sequence[str]]]:
    """Whatever several switches depend on, the widest first."""
    grid, inputs = config.grid, config.inputs
    if sum(not set(row).isdisjoint(expected) for row in grid) != 1:
        yield "silent", "the board", [name for name in inputs if name not in COINS]
    for at, row in enumerate(grid):
        yield "lane", lane_wire(config, at), row
    for at, column in enumerate(zip(*grid, strict=True)):
        yield "position", position_wire(config, at), column
    if config.switches.wiring == "shift":
        for at in range(0, len(inputs), 8):
            yield "chip", f"chip {at // 8 + 1}", inputs[at : at + 8]


def _cure(name: str, usual: str) -> str:
    return "Check its three wires, its height under the coin and its trimmer." if name in COINS else usual


def _instruction(names: Sequence[str]) -> str:
    squares = [name for name in names if name not in CONTROLS]
    jobs = {
        f"put a piece on {squares[0] if len(squares) == 1 else 'each square in turn'}": squares,
        "press each button and key": set(names).intersection(CONTROLS).difference(COINS),
        "turn each coin over": set(names).intersection(COINS),
    }
    text = ", then ".join(job for job, switches in jobs.items() if switches)
    check = " The light under it turns white; if another does, run `ur-pi calibrate`." if squares else ""
    return f"{text[0].upper()}{text[1:]}.{check}"
