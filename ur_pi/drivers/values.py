"""The types of values that several config sections share. Each description is the cure given for a wrong value."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

NOTHING = "-"
KEEP_CASE = "keep case"
"""Annotate a path with this. All other text is read without regard to case."""

Pin = Annotated[int, Meta(ge=2, le=27, description="a BCM pin number from 2 to 27")]
Pins = Annotated[tuple[Pin, ...], Meta(min_length=1, description="a list of BCM pin numbers from 2 to 27")]
PinOrNothing = Annotated[Pin | Literal["-"], Meta(description='a BCM pin number from 2 to 27, or "-" for none')]
Level = Literal["low", "high"]
Names = Annotated[tuple[str, ...], Meta(description='a list of names in quotes, such as ["A1", "A2"]')]
Grid = Annotated[tuple[tuple[str, ...], ...], Meta(description='a list of rows such as ["A1", "A2"]')]


def padded(names: tuple[str, ...], length: int) -> tuple[str, ...]:
    """Exactly `length` names: cut short, or filled up with NOTHING."""
    return (*names, *[NOTHING] * length)[:length]


def keeps_case(kind: object) -> bool:
    return KEEP_CASE in get_args(kind)


def holds_pins(kind: object) -> bool:
    """Whether a key of this type takes a pin number, or a list of them."""
    return kind == Pin or any(map(holds_pins, get_args(kind)))
