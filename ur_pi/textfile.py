"""Reads the text files that people write, however their editor saved them."""

import json
from pathlib import Path

from ur_pi.errors import UserError


def read_text(path: Path, kind: str) -> str:
    """`kind` names what the file should be, for the error message."""
    return decode_text(read_bytes(path, kind), str(path), kind)


def read_bytes(path: Path, kind: str, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise UserError(
            f"{path}: Cannot read this {kind} ({error.strerror}). Check the path and its permissions."
        ) from None


def decode_text(data: bytes, name: str, kind: str) -> str:
    try:
        # Windows PowerShell writes UTF-16 when output is redirected to a file. JSON's way of telling, by a byte order
        # mark or else by where the zero bytes are, serves any text that begins in ASCII.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{name}, line {line}: This is not UTF-8 text. Save the {kind} as UTF-8.") from None
