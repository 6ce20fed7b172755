"""What a self-test found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["dead", "stuck", "chatter", "lane", "position", "chip", "silent", "ghost", "leds", "buzzer", "config"]


class Fault(NamedTuple):
    kind: Kind
    switches: tuple[str, ...]
    found: str
    cure: str


@dataclass
class Verdict:
    faults: list[Fault] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    untried: list[str] = field(default_factory=list)
    unusable: set[str] = field(default_factory=set)
    """The switches that later stages cannot rely on."""

    def add(self, kind: Kind, switches: tuple[str, ...], found: str, cure: str) -> None:
        self.faults.append(Fault(kind, switches, found, cure))
        self.unusable.update(switches)
