"""The harness drawings, by WireViz."""

import re
from collections import defaultdict

from wireviz import wireviz

from hardware.kit.circuit import PI, Lead, leads
from hardware.kit.openscad import need

CODES = {
    **{"black": "BK", "brown": "BN", "red": "RD", "orange": "OG", "yellow": "YE"},
    **{"green": "GN", "blue": "BU", "violet": "VT", "grey": "GY", "white": "WH"},
}


def drawings() -> dict[str, bytes]:
    need("dot", "graphviz")
    return {
        f"drawings/harness-{stage}.svg": _draw([lead for lead in leads() if lead.stage == stage])
        for stage in dict.fromkeys(lead.stage for lead in leads())
    }


def _draw(wires: list[Lead]) -> bytes:
    terminals: dict[str, list[str]] = defaultdict(list)
    bundles: dict[tuple[str, str], list[Lead]] = defaultdict(list)
    for lead in wires:
        bundles[lead.start[0], lead.end[0]].append(lead)
        for part, terminal in (lead.start, lead.end):
            if terminal not in terminals[part]:
                terminals[part].append(terminal)
    connectors: dict[str, dict] = {part: {"pins": names, "show_pincount": False} for part, names in terminals.items()}
    if PI in connectors:
        numbers, labels = zip(*(name.split(": ") for name in terminals[PI]), strict=True)
        connectors[PI] |= {"pins": list(map(int, numbers)), "pinlabels": list(labels)}

    def pin(part: str, terminal: str) -> int | str:
        return connectors[part]["pins"][terminals[part].index(terminal)]

    cables, connections = {}, []
    for index, ((start, end), bundle) in enumerate(bundles.items()):
        colours = [CODES[lead.colour] for lead in bundle]
        cables[f"W{index}"] = {"category": "bundle", "colors": colours, "show_name": False, "show_wirecount": False}
        connections.append(
            [
                {start: [pin(*lead.start) for lead in bundle]},
                {f"W{index}": list(range(1, len(bundle) + 1))},
                {end: [pin(*lead.end) for lead in bundle]},
            ]
        )
    options = {"color_mode": "full", "fontname": "DejaVu Sans"}
    harness = wireviz.parse(
        {"options": options, "connectors": connectors, "cables": cables, "connections": connections},
        return_types="harness",
    )
    harness.graph.attr(ranksep="1.2", nodesep="0.15")
    return re.sub(rb"<!--.*?-->\n", b"", harness.graph.pipe(format="svg"), flags=re.DOTALL)
