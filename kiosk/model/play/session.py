"""One game in progress, with its clock."""

from enum import Enum, auto
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.moves import Move
from engine.position import kind
from kiosk.model.events import EventBus, GameEnded, MoveMade
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.play.results import Results, Target, is_a_win
from kiosk.model.play.stages import Stage, Step, after
from kiosk.model.play.ways import WayToPlay
from kiosk.model.scores.tables import Score
from kiosk.model.visit.advised_deals import note_advice
from kiosk.model.visit.visit import Visit
from kiosk.storage.saved_games import SavedGame, SaveSlot
from kiosk.storage.schema import Progress

# The clock is saved with each move, a little after it, and then seldom, to spare the card.
_FIRST_CLOCK_SAVE, _LATER_CLOCK_SAVES = 5, 60  # seconds
_MOST_FOLLOWED = 500  # of the player's moves that the machine's followed, which Undo knows of


class Follow(Enum):
    """Which cards go to the foundations by themselves after a move."""

    NONE = auto()
    SAFE = auto()
    ALL = auto()


class Surroundings(Struct, frozen=True):
    """The parts that every game in progress uses."""

    results: Results
    clock: MonotonicClock
    events: EventBus


class Session:
    """A game that somebody is playing. Every change is saved, together with any result.

    A session belongs to the visit that loaded it, and touches only that visit's documents. Nothing
    but the session itself changes the game's progress.
    """

    def __init__(
        self, saved: SavedGame, way: WayToPlay, slot: str, visit: Visit, around: Surroundings
    ) -> None:
        self.play, self._progress = saved.play, saved.progress
        self.game, self.way, self.slot = self.play.game, way, slot
        self.status = self.game.status(self.play.position)
        self._visit, self._results = visit, around.results
        self._clock, self._events = around.clock, around.events
        self._in_view = False
        self._saved_at = self._changed_at = self._clock()
        self._running_since: float | None = None

    @property
    def progress(self) -> Progress:
        return self._progress

    def _change(self, **changes: Any) -> None:
        self._progress = replace(self._progress, **changes)

    @property
    def unfinished(self) -> bool:
        """Whether there is anything to resume. A lost game can still be taken back."""
        return self.status != "won"

    @property
    def is_decided(self) -> bool:
        """Whether it has no move left, or has been won, even if that move was then undone."""
        return self.status != "playing" or self._progress.stage in (Stage.WON, Stage.SHOWN)

    @property
    def begun(self) -> bool:
        """Whether a move has been made, even one that was then undone."""
        return bool(self.play.moves or self.play.undone)

    @property
    def points(self) -> int:
        return self.play.points

    # Whose it is

    @property
    def is_own(self) -> bool:
        """Whether it belongs to the person at the cabinet, and not to a stranger who has left."""
        return self._visit.owns(self._progress)

    @property
    def may_be_own(self) -> bool:
        """Whether it is this person's own, or was in play when the cabinet last restarted."""
        return self._visit.may_own(self._progress)

    @property
    def is_a_friends(self) -> bool:
        """Whether a friend of the person at the cabinet is playing it."""
        return False

    @property
    def _is_of_this_visit(self) -> bool:
        return self._progress.visit == self._visit.id

    def claim(self) -> None:
        """Make the game this visit's. A row that an earlier visit earned with it stays theirs."""
        if not self._is_of_this_visit:
            self._change(visit=self._visit.id, score=None)
            self.save()

    # Its high score

    @property
    def score(self) -> Score | None:
        """The row that the game has earned during this visit."""
        return self._progress.score if self._is_of_this_visit else None

    @property
    def place(self) -> int | None:
        """The place of that row among the high scores, from 1."""
        return self._results.scores.place(row) if (row := self.score) else None

    @property
    def target(self) -> Target | None:
        """What the next better place among the high scores takes."""
        return self._results.target(self.play, self._progress, self.place)

    @property
    def signable(self) -> bool:
        """Whether the person at the cabinet may put a name to its score."""
        return self.place is not None

    def sign(self, name: str, signature: str) -> None:
        """Put a name to the game's row, and mark the row with its earner's signature."""
        if row := self.score:
            self._change(score=self._results.scores.sign(row, name, signature))

    def rank(self) -> None:
        """Offer the game as it stands to the high scores. It keeps one row in a visit."""
        earlier = self.score
        name = self._visit.name or (earlier.name if earlier else "")
        self._read_clock()
        row = self._results.row_for(self._visit, self.play, self._progress, name)
        if row and self.is_own:
            with self._visit.documents.transaction():
                entered = self._results.enter(self._visit, row, self.play, instead_of=earlier)
                self._change(ranked=self.play.position.score, score=row if entered else earlier)
                self.save()

    # The clock

    @property
    def seconds(self) -> float:
        """The time for which the cards have been in view."""
        running = 0 if self._running_since is None else self._clock() - self._running_since
        return self._progress.seconds + running

    @property
    def seconds_left(self) -> float | None:
        """What is left of the time allowed, or None if there is no limit."""
        allowance = self._progress.allowance
        return None if allowance is None else max(allowance - self.seconds, 0)

    @property
    def time_is_up(self) -> bool:
        return self.seconds_left == 0 and self.status == "playing"

    def extend(self, seconds: float | None) -> None:
        """Allow so much more time from now, which has been paid for, or else lift the limit."""
        if seconds is None:
            self._change(allowance=None)
        else:
            self._change(allowance=self.seconds + seconds, paid=True)
        self.save()

    def set_in_view(self, in_view: bool) -> None:
        """Say whether the cards can be seen. The clock runs while they can, until the game ends."""
        self._in_view = in_view
        if (in_view and self.status == "playing") != (self._running_since is not None):
            self._read_clock()
            self._saved_at = self._changed_at = self._clock()
            if self._running_since is None:
                self.save()

    @property
    def _clock_save_wait(self) -> float:
        at_rest = self._saved_at - self._changed_at >= _FIRST_CLOCK_SAVE
        return _LATER_CLOCK_SAVES if at_rest else _FIRST_CLOCK_SAVE

    @property
    def due(self) -> float:
        """The time at which the running clock is next saved."""
        return inf if self._running_since is None else self._saved_at + self._clock_save_wait

    def tick(self) -> None:
        """Save the clock, if that is due."""
        if self._clock() >= self.due:
            with self._visit.documents.transaction(wait=False):
                self.save()

    def _read_clock(self) -> None:
        """Bring the progress up to now, and start or stop the clock as it should be."""
        now = self._clock()
        if self._running_since is not None:
            self._change(seconds=self._progress.seconds + now - self._running_since)
        self._running_since = now if self._in_view and self.status == "playing" else None

    # Moves

    def make(self, move: Move, by_machine: bool = False, follow: Follow = Follow.NONE) -> None:
        """Play a move, or raise IllegalMoveError. Then finish the game if no choice is left.

        A win `by_machine` is not the player's. `follow` says which cards go home after the move.
        """
        first = len(self.play.moves)
        self.play.make(move)
        chain = self.play.chain
        with self._visit.documents.transaction():
            self._follow(move, first, follow)
            self._change(
                assisted=self._progress.assisted or move.verb == "cheat",
                timed=self._progress.timed and self._visit.settings.time_counter,
                stage=after(self._progress.stage, Step.MOVE),
            )
            self._changed_at = self._clock()
            if self.status != "playing":
                self._on_last_move(by_machine)
            self.save(first)
        self._events.announce(MoveMade(max(chain, self.play.chain)))

    def next_home(self, follow: Follow) -> Move | None:
        """Return the next move to a foundation that `follow` allows, if there is one."""
        safe = None if follow is Follow.NONE else self.game.safe_move(self.play.position)
        others = (move for move in self.play.legal if move.builds) if follow is Follow.ALL else ()
        return safe or next(iter(others), None)

    def _follow(self, move: Move, first: int, follow: Follow) -> None:
        """Make the machine's moves after the player's, and note them so that Undo takes all."""
        takes_back = move.verb == "cheat" or (move.verb == "carry" and kind(move.source) == "f")
        while not takes_back and (home := self.next_home(follow)):
            self.play.make(home)
        finish = self.game.finish(self.play.position)
        self.status = "won" if finish else self.game.status(self.play.position)
        for forced in finish:
            self.play.make(forced)
        if len(self.play.moves) > first + 1:
            followed = [*self._progress.followed, (first, len(self.play.moves))]
            self._change(followed=followed[-_MOST_FOLLOWED:])

    def undo(self) -> None:
        """Take back the player's last move, and those that the machine made after it."""
        last, followed = len(self.play.moves) - 1, self._progress.followed
        self.rewind(next((first for first, end in followed if first <= last < end), last))

    def rewind(self, moves: int) -> None:
        """Take back all but the first so many moves."""
        while len(self.play.moves) > moves:
            self.play.undo()
        followed = self._progress.followed
        self._change(
            followed=[(first, min(end, moves)) for first, end in followed if first < moves]
        )
        self.status = self.game.status(self.play.position)
        self.save()

    def mark_assisted(self) -> None:
        """Bar this game from the high scores and the best time."""
        if not self._progress.assisted:
            self._change(assisted=True)
            self.save()

    def mark_advised(self) -> None:
        """Bar this game, and every later game of its deal by the same person."""
        with self._visit.documents.transaction():
            note_advice(self._visit, self.play)
            self.mark_assisted()

    # Endings

    def _on_last_move(self, by_machine: bool) -> None:
        """Record a game that is won or has no move left. A lost one counts once it is left."""
        self.rank()
        if self.status == "won":
            self._end(Step.SHOW if by_machine else Step.WIN)

    def give_up(self) -> None:
        """Count the game as it stands. If it is resumed after all, it is counted anew."""
        if self.begun:
            with self._visit.documents.transaction():
                self.rank()
                self._end(Step.WIN if self.status == "won" else Step.LEAVE)
                self.save()

    def _end(self, step: Step) -> None:
        """Take the game to its next stage, and record and announce that if it is a change."""
        before = self._progress
        if (stage := after(before.stage, step)) is before.stage:
            return
        self._read_clock()
        self._change(stage=stage, audited=int(self._progress.seconds))
        progress, again = self._progress, before.stage is not Stage.FRESH
        self._results.credit(self._visit, self.play, progress, again)
        self._results.grade(self._visit, self.play, progress, again)
        won, seconds = is_a_win(self.play, progress), max(progress.audited - before.audited, 0)
        self._events.announce(GameEnded(self.game, won, not again, seconds))

    def count_for_new_owner(self) -> None:
        """Enter any result so far for the new player who has taken the game along."""
        if self._progress.stage not in (Stage.FRESH, Stage.TIME_UP):
            self._results.credit(self._visit, self.play, self._progress, again=False)

    def save(self, first_new: int | None = None) -> None:
        """Save the game. If its moves have changed, `first_new` numbers the first new one."""
        self._read_clock()
        self._saved_at = self._clock()
        with self._visit.documents.transaction():
            SaveSlot(self._visit.documents, self.slot).save(self.play, self._progress, first_new)
