"""Reads the text files that people write, however their editor saved them."""

import codecs
from pathlib import Path

from ur_pi.errors import UserError


def read_text(path: Path, kind: str) -> str:
    """`kind` names what the file should be, for the error message."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(
            f"{path}: Cannot read this {kind} ({error.strerror}). Check the path and its permissions."
        ) from None
    # Windows PowerShell writes UTF-16 when output is redirected to a file.
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: This is not UTF-8 text. Save the {kind} as UTF-8.") from None
