"""One line of the doctor's verdict."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    check: str
    status: Literal["ok", "warning", "problem"]
    found: str
    cure: str = ""


def from_error(check: str, error: Exception) -> Finding:
    """A UserError says what is wrong in its first sentence, and then gives the cure."""
    found, stop, cure = str(error).partition(". ")
    return Finding(check, "problem", found + stop.strip(), cure or "Mend that, and run `ur-pi doctor` again.")
