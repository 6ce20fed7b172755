"""What to tell the players about the pieces as they stand. Nothing here changes the game."""

from collections.abc import Mapping
from dataclasses import replace

from ur_pi.game import START, Game, Move, Side
from ur_pi.referee import Repair, Suspects, Watch, move_in_hand, nearest_repair, repair_to
from ur_pi.table import sentences
from ur_pi.table.ahead import moves_ahead
from ur_pi.table.counsel import Counsel
from ur_pi.table.settings import DiceKind, Guidance, TableSettings
from ur_pi.table.view import Phase, View


class Guide:
    def __init__(self, game: Game, watch: Watch, settings: TableSettings) -> None:
        self._game = game
        self._watch = watch
        self.settings = settings
        self.suspects = Suspects()
        self.setting_up = False
        self.leading_back = False
        """Whether Undo is guiding the pieces to the sealed position."""
        self._undone: Move | None = None
        self._by_way_of: Move | None = None
        self._grace_over = self._refused = self._refused_as_early = False
        self._check: dict[str, Side] = {}
        self._check_next: dict[str, Side] = {}
        self._left_over: Mapping[str, Side] = {}

    @property
    def set_out(self) -> bool:
        """Whether the pieces that were being set up now stand right."""
        return self.setting_up and self._watch.at_rest and not self._check

    def turn_begun(self) -> None:
        self.leading_back = self._grace_over = self._refused = False
        self._check, self._check_next = self._check_next, {}
        self._left_over = {}
        self.suspects.forget_refusals()

    def check_owners(self, standing: Mapping[str, Side]) -> None:
        """The pieces stand as in another position. Flag the squares that now want the other side's."""
        self._left_over = standing
        swapped = {square: side for square, side in self._watch.owners.items() if standing.get(square) is side.other}
        self._check = {**self._check, **swapped}

    def move_sealed(self) -> None:
        """Keep a suspected swap flagged through the next throw, which may have come too soon for anyone to see it."""
        self._check_next = self._suspected_swap()

    def throw_refused(self, now: int) -> None:
        self._refused = True
        self._refused_as_early = self._watch.legal
        self.suspects.refused(self._watch, now)

    def lead_back(self, undone: Move | None, by_way_of: Move | None = None) -> None:
        """Guide the pieces back from `undone`, from a board that shows no move, or from several moves of which
        `by_way_of` was the first."""
        self._by_way_of = by_way_of
        self.leading_back, self._undone, self._refused = not self._watch.at_rest, undone, False
        only_lifted = self._watch.capture_unseen and self._watch.settled_on
        if self.leading_back and undone and undone.capture and not only_lifted:
            self._check = {**self._check, undone.target: undone.side.other}

    def board_changed(self, squares: frozenset[str], now: int) -> None:
        watch, undone = self._watch, self._undone
        self.suspects.changed(squares, now)
        self._left_over = {
            square: side for square, side in self._left_over.items() if square not in squares - watch.closed
        }
        self._check = {square: side for square, side in self._check.items() if square in watch.closed}
        if self.leading_back and undone and watch.shown == undone and undone.capture:
            # An exchanged victim leaves the switches as they were: that is a step back, not the capture again.
            if undone.source == START and undone.target not in self._check:
                watch.assume_opened(undone.target, False)
                self.leading_back = False
        elif watch.legal and not self._half_way_back():
            self.leading_back = False
        if watch.legal:
            self._grace_over = self._refused = False
        elif self._refused_as_early:
            # Nothing was wrong with the pieces, so the move that begins now has its usual grace.
            self._refused = False

    def tick(self, now: int) -> bool:
        """Say whether the grace for a wrong board has just run out, or a doubt about a switch has."""
        watch = self._watch
        if self.suspects.tick(now):
            return True
        if self._grace_over or watch.legal:
            return False
        self._grace_over = now - watch.changed_at >= self.settings.timing.grace_ms and not self._only_in_hand()
        return self._grace_over

    def describe(self, counsel: Counsel) -> View:
        game, watch = self._game, self._watch
        everything = self._refused or counsel.computers_move
        view = View(
            game.copy(),
            Phase.THINKING if counsel.thinking else Phase.CHOOSING if game.moves else Phase.THROW,
            owners=self._owners(None),
            due=game.turn,
            check=self._check,
            guidance=Guidance.EVERYTHING if everything else self.settings.guidance[game.turn],
            touched_at=watch.changed_at,
            moves=tuple(watch.moves),
            computer=self.settings.computer,
            hint=counsel.hint if counsel.hint != watch.shown else None,
            suspect=self.suspects.squares,
            ignored=watch.ignored,
        )
        setting_up = self.setting_up and not self.set_out
        if self.leading_back or setting_up:
            view = self._wrong(view, repair_to(watch, None))
        elif move := watch.shown:
            view = replace(self._shown(view, move), warning=counsel.blunder(move))
        elif not watch.legal:
            view = self._unsettled(view)
        story = sentences.Story(
            self.settings.dice, self._refused, self.leading_back, self._undone, watch.lifted, setting_up
        )
        return replace(view, message=sentences.describe(view, story))

    def _half_way_back(self) -> bool:
        move = self._watch.shown
        return bool(self._by_way_of and move and (move == self._by_way_of or self._watch.closes_nothing(move)))

    def _shown(self, view: View, move: Move) -> View:
        return replace(
            view,
            phase=Phase.SHOWN,
            move=move,
            in_air=self._watch.capture_unseen,
            owners=self._owners(move),
            due=move.next_side,
            check=self._suspected_swap() or view.check,
        )

    def _unsettled(self, view: View) -> View:
        watch = self._watch
        in_hand = move_in_hand(watch)
        if self.settings.dice is DiceKind.KEYS and (unkeyed := self._unkeyed(view)):
            return unkeyed
        if self._only_in_hand() and not self._refused:
            return replace(view, phase=Phase.IN_HAND, move=in_hand)
        repair = nearest_repair(watch, self._game.rules.route)
        one_lifted = len(repair.put_on) == 1 and not repair.take_off
        if self._refused or self._grace_over or one_lifted:
            return self._wrong(view, repair)
        if in_hand:
            return replace(view, phase=Phase.IN_HAND, move=in_hand)
        return self._shown(view, repair.goal) if repair.goal and repair.goal == watch.settled_on else view

    def _unkeyed(self, view: View) -> View | None:
        ahead = next(moves_ahead(self._game, self._watch, self.settings.computer), None)
        if ahead is None:
            return None
        owners = self._owners(ahead.finished)
        if ahead.landed:
            owners[ahead.begun.target] = ahead.begun.side
        message = sentences.unkeyed(ahead.begun, ahead.roll if ahead.landed else None, self._refused)
        return replace(view, phase=Phase.UNKEYED, owners=owners, due=ahead.begun.side, message=message)

    def _wrong(self, view: View, repair: Repair) -> View:
        goal, put_on = repair.goal, dict(repair.put_on)
        unfinished = goal and (goal.goes_home or (goal.capture and goal.target not in self._watch.disturbed))
        if goal and unfinished and len(repair.take_off) == 1 and not put_on:
            # The stray piece is the one that was meant to capture or go home.
            put_on[goal.target] = goal.side
        take_off = {square: self._likely_owner(square, put_on) for square in repair.take_off}
        owners = {**self._owners(goal), **take_off}
        return replace(view, phase=Phase.WRONG, move=goal, owners=owners, take_off=take_off, put_on=put_on)

    def _only_in_hand(self) -> bool:
        return self._watch.closed <= self._watch.standing and move_in_hand(self._watch) is not None

    def _owners(self, move: Move | None) -> dict[str, Side]:
        watch = self._watch
        owners = dict(watch.owners)
        if move and (not move.capture or move.source == START or move.target in watch.disturbed | watch.ignored):
            owners[move.target] = move.side
        occupied = watch.closed | (watch.ignored - {move.source} if move else watch.ignored)
        return {square: side for square, side in owners.items() if square in occupied}

    def _likely_owner(self, square: str, put_on: dict[str, Side]) -> Side:
        """Whose a stray piece is: the side that lacks one, or else the only side that goes there, or the mover."""
        if square in self._left_over:
            return self._left_over[square]
        route = self._game.rules.route
        for sides in (set(put_on.values()), {side for side in Side if square in route.squares(side)}):
            if len(sides) == 1:
                return sides.pop()
        return self._game.turn

    def _suspected_swap(self) -> dict[str, Side]:
        move, victim = self._watch.shown, self._watch.wrong_victim
        return {victim: move.side.other, move.target: move.side} if move and victim else {}
