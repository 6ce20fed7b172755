"""Writes a file whole or not at all. A full disk, a crash or a power cut leaves the old file or the new one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes, like: Path | None = None) -> None:
    """The file keeps its permissions and owner, or takes those of `like`. A link to it stays a link."""
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, has no old content to lose, and must not be replaced.
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    like = like or path
    draft = path.parent / f".ur-pi-{os.urandom(6).hex()}.new"
    file = draft.open("xb")
    try:
        with file:
            # The old file may be absent, FAT and Windows have no owners, and only root may give a file away.
            with suppress(OSError, AttributeError):
                shutil.copymode(like, draft)
                os.chown(draft, like.stat().st_uid, like.stat().st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """For a file that is built bit by bit. `draft` must be closed, synced and in the same folder as `path`."""
    draft.replace(path)
    # The new name is on the disk only once its folder is. Windows cannot open a folder, and needs no help.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
