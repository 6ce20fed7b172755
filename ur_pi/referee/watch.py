"""What the board shows during one turn."""

from collections.abc import Mapping, Sequence

from ur_pi.game import HOME, START, Move, Side


class Watch:
    """Compares the closed switches with the sealed position and with the outcome of each allowed move."""

    def __init__(self, still_ms: int, now: int) -> None:
        self._still_ms = still_ms
        self._sensed: frozenset[str] = frozenset()
        self.changed_at = now
        self.expect({}, ())

    def expect(self, owners: Mapping[str, Side], moves: Sequence[Move], ignored: frozenset[str] = frozenset()) -> None:
        """Begin a turn. `owners` is the sealed position, and the switches of `ignored` squares are not read."""
        self.owners = owners
        self.moves = moves
        self._ignored = ignored
        self.standing = frozenset(owners) - ignored
        self.closed = self._sensed - ignored
        self.still = False
        """Found afresh by the next tick, since the pieces may already show a move of this turn."""
        self.settled_on: Move | None = None
        """The move that the board showed when it was last both still and legal."""
        self.seen: list[Move] = []
        """Every move that a still board has shown in this turn, latest first."""
        self.disturbed: set[str] = set()
        """Occupied squares that have opened since the board last stood as it was sealed."""
        self._opened: set[str] = set()
        self._read()

    def sense(self, closed: frozenset[str], now: int) -> bool:
        """Take the debounced squares, and say whether the board changed."""
        self._sensed = closed
        if closed - self._ignored == self.closed:
            return False
        self.closed = closed - self._ignored
        self.changed_at, self.still = now, False
        self._read()
        return True

    def tick(self, now: int) -> bool:
        """Say whether the board has just become still."""
        if self.still or now - self.changed_at < self._still_ms:
            return False
        self.still = True
        if self.legal:
            self.settled_on = self.shown
        if move := self.shown:
            self.seen = [move, *(other for other in self.seen if other != move)]
            if not only_lifts(move):
                # Whoever sets down another move has thought better of an entry with a capture.
                self._opened.clear()
        return True

    def assume_opened(self, square: str, opened: bool) -> None:
        """Say whether the piece on `square` has been exchanged, where the switches cannot."""
        (self._opened.add if opened else self._opened.discard)(square)
        self._read()

    def outcome(self, move: Move) -> frozenset[str]:
        """The switches that are closed once `move` is made."""
        return occupied_after(self.standing, move) - self._ignored

    @property
    def lifted(self) -> frozenset[str]:
        """The squares of the sealed position that are now open."""
        return self.standing - self.closed

    @property
    def legal(self) -> bool:
        """Whether the board shows the sealed position or an allowed move."""
        return self.shown is not None or self.at_rest

    @property
    def at_rest(self) -> bool:
        """Whether the board shows the sealed position, and no move."""
        return self.closed == self.standing and self.shown is None

    @property
    def capture_unseen(self) -> bool:
        """Whether the move shown is a capture whose target has not opened: the piece may still be in the air."""
        move = self.shown
        return move is not None and move.capture and move.source != START and move.target not in self.disturbed

    @property
    def wrong_victim(self) -> str | None:
        """The opponent who was lifted in the course of the move shown, when that move does not touch them."""
        move = self.shown
        if move is None or not (move.goes_home or self.capture_unseen):
            return None
        lifted = [square for square in self.disturbed if self.owners[square] is not move.side]
        return lifted[0] if len(lifted) == 1 else None

    def _read(self) -> None:
        missing = self.lifted
        self._opened |= missing
        self.disturbed = self.disturbed | missing if self.closed != self.standing else set()
        matches = [
            move
            for move in self.moves
            if self.outcome(move) == self.closed and (self.closed != self.standing or move.target in self._opened)
        ]
        # Ignored squares can make two outcomes look alike, and then neither is shown.
        self.shown: Move | None = matches[0] if len(matches) == 1 else None


def occupied_after(occupied: frozenset[str], move: Move) -> frozenset[str]:
    return (occupied | {move.target}) - {move.source, HOME}


def only_lifts(move: Move) -> bool:
    """Whether a move closes no new switch, so that a hand in the air can look like it."""
    return move.capture or move.goes_home
