"""Things that need saying once, such as that a damaged file was set aside."""

from collections.abc import Iterable

SHOWN_MS = 60_000


class Notices:
    def __init__(self) -> None:
        self._since: dict[str, int] = {}

    def fresh(self, notices: Iterable[str], now: int) -> list[str]:
        """Those of the notices that have not yet been shown for long enough."""
        self._since = {notice: self._since.get(notice, now) for notice in notices if notice}
        return [notice for notice, since in self._since.items() if now - since < SHOWN_MS]
