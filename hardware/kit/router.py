"""Routes a two-layer board on a grid. KiCad's own check, not this, is what vouches for the result.

Each net takes its cheapest way, even across another. Every place that two nets shared then costs more, and they are
routed again, until none is shared. This runs under KiCad's Python, so it uses the standard library alone.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

Node = tuple[int, int, int]
"""A column, a row and a layer."""
Path = list[Node]

STEPS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
VIA, BEND, ACROSS = 14, 1.2, 1.4
"""Costs, in steps. Layer 0 prefers to run along the rows, and layer 1 along the columns."""
ROUNDS = 80


class Net(NamedTuple):
    islands: list[set[Node]]
    """The pads and the ready-made tracks that have to be joined."""
    open: set[Node]
    """Where its tracks may lie: nodes, and the points halfway along diagonal steps."""
    vias: set[tuple[int, int]]


def _taken(start: Node, end: Node) -> Iterator[tuple[float, float, int]]:
    """The places that one step keeps from other nets."""
    x, y, layer = end
    if start[2] != layer:
        yield from ((x + dx, y + dy, side) for dx, dy in [(0, 0), *STEPS[::2]] for side in (0, 1))
    else:
        yield end
        yield (start[0] + x) / 2, (start[1] + y) / 2, layer


def _join(tree: set[Node], goal: set[Node], net: Net, toll: dict) -> Path:
    aim = min(goal)[:2]
    spread = max(dist(aim, node[:2]) for node in goal)
    queue = [(0.0, 0.0, node, -1, None) for node in sorted(tree)]
    came: dict = {}
    while queue:
        _, cost, node, heading, before = heapq.heappop(queue)
        if node in came:
            continue
        came[node] = before
        if node in goal:
            path = [node]
            while came[path[-1]]:
                path.append(came[path[-1]])
            return path[::-1]
        x, y, layer = node
        moves = [((x, y, 1 - layer), -1, VIA)] if (x, y) in net.vias else []
        for way, (dx, dy) in enumerate(STEPS):
            clear = not (dx and dy) or (x + dx / 2, y + dy / 2, layer) in net.open
            if clear and (heading < 0 or (way - heading) % 8 in (0, 1, 7)):
                length = hypot(dx * ACROSS, dy) if layer else hypot(dx, dy * ACROSS)
                moves.append(((x + dx, y + dy, layer), way, length + BEND * (heading not in (-1, way))))
        for end, way, length in moves:
            if end in net.open and end not in came:
                total = cost + length + sum(toll.get(place, 0) for place in _taken(node, end))
                heapq.heappush(queue, (total + max(0, dist(aim, end[:2]) - spread), total, end, way, node))
    raise ValueError("A pad is walled in. Move a part or a power track in hardware/kit/hat.py.")


def _grow(net: Net, toll: dict) -> list[Path]:
    tree, left, paths = set(net.islands[0]), net.islands[1:], []
    while left:
        goal = min(left, key=lambda island: min(dist(min(island)[:2], node[:2]) for node in tree))
        left.remove(goal)
        if not goal & tree:
            paths.append(_join(tree, goal, net, toll))
            tree.update(paths[-1])
        tree |= goal
    return paths


def route(nets: dict[str, Net]) -> dict[str, list[Path]]:
    paths: dict[str, list[Path]] = {}
    places: dict[str, set] = {name: set() for name in nets}
    users: Counter = Counter()
    history: Counter = Counter()
    again = list(nets)
    for attempt in range(ROUNDS):
        for name in again:
            users.subtract(places[name])
            toll = history + Counter({place: count * (2 + 2 * attempt) for place, count in users.items()})
            paths[name] = _grow(nets[name], toll)
            places[name] = {place for path in paths[name] for step in pairwise(path) for place in _taken(*step)}
            users.update(places[name])
        shared = {place for place, count in users.items() if count > 1}
        if not shared:
            return paths
        history.update(dict.fromkeys(shared, 2))
        again = [name for name in nets if places[name] & shared]
    raise ValueError(f"No room for {', '.join(again)}. Move a part in hardware/kit/hat.py.")


def corners(path: Path) -> Path:
    """The path without the nodes in the middle of a straight run."""
    bends = [
        here
        for before, here, after in zip(path, path[1:], path[2:])  # noqa: B905
        if any(2 * b != a + c for a, b, c in zip(before, here, after, strict=True))
    ]
    return [path[0], *bends, path[-1]]
