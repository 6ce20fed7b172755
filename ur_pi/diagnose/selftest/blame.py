"""From the switches that failed to the part at fault: one wire where a whole group failed, and else each switch."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from ur_pi.config import COINS, CONTROLS, Config
from ur_pi.config.places import lane_wire, position_wire, switch_place
from ur_pi.diagnose.selftest.verdict import Kind, Verdict

_SYMPTOMS: dict[Kind, str] = {"dead": "is dead", "stuck": "is stuck closed", "chatter": "chatters"}
_CURES: dict[Kind, str] = {
    "dead": "Check its wires and joints.",
    "stuck": "Look for a solder bridge.",
    "chatter": "Resolder its joints.",
    "silent": "Check the cable against `ur-pi wiring`, and the ground. If the diodes or the switches' common wire are "
    "the other way round, `ur-pi calibrate switches` learns that.",
    "lane": "Check that wire from end to end, and that its diodes are not backward.",
    "position": "Check that wire from end to end.",
    "chip": "Check its power, its load and clock wires, and the wire from its pin 9.",
}
_REED_CURES: dict[Kind, str] = {
    "dead": "A magnet right over a reed's middle does not close it: offset the reed by 10 mm.",
    "stuck": "If there is none, and no magnet is near, replace the reed.",
    "chatter": "If it does so only under a piece, the magnet is too far off: move the reed.",
}


def blame(config: Config, tried: Collection[str], failed: Mapping[Kind, Collection[str]], verdict: Verdict) -> None:
    """`failed` has the dead, the stuck and the chattering switches."""
    for kind, wire, wired in _wires(config, tried):
        names = tuple(name for name in wired if name in tried)
        if len(names) < 2 or verdict.unusable.issuperset(names):
            continue
        if all(name in failed["dead"] for name in names):
            verdict.add(kind, names, f"Nothing on {wire} answers: {' '.join(names)}.", _CURES[kind])
        elif all(name in failed["stuck"] for name in names):
            cure = "Look for a short. If there is none, `ur-pi calibrate switches` learns the polarity."
            verdict.add(kind, names, f"Everything on {wire} is stuck closed: {' '.join(names)}.", cure)
    for kind, switches in failed.items():
        for name in switches:
            if name not in verdict.unusable:
                found = f"{name} ({switch_place(config, name)}) {_SYMPTOMS[kind]}."
                verdict.add(kind, (name,), found, _cure(config, name, kind))


def _wires(config: Config, tried: Collection[str]) -> Iterator[tuple[Kind, str, Sequence[str]]]:
    """Whatever several switches depend on, the widest first."""
    grid, inputs = config.grid, config.inputs
    # When one lane alone is tried, its wire is the likelier culprit.
    if sum(not set(row).isdisjoint(tried) for row in grid) != 1:
        yield "silent", "the board", [name for name in inputs if name not in COINS]
    for at, row in enumerate(grid):
        yield "lane", lane_wire(config, at), row
    for at, column in enumerate(zip(*grid, strict=True)):
        yield "position", position_wire(config, at), column
    if config.switches.wiring == "shift":
        for at in range(0, len(inputs), 8):
            yield "chip", f"chip {at // 8 + 1}", inputs[at : at + 8]


def _cure(config: Config, switch: str, kind: Kind) -> str:
    if switch in COINS:
        return "Check its three wires, its height under the coin and its trimmer."
    cures = [_CURES[kind]]
    if kind == "dead" and any(switch in row for row in config.grid):
        cures.append("Its diode may be backward.")
    if switch not in CONTROLS:
        cures.append(_REED_CURES[kind])
    return " ".join(cures)
