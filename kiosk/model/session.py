"""One game in progress, with its clock."""

from engine.moves import Move
from kiosk.model.clock import Seconds
from kiosk.model.events import EventBus, MoveMade
from kiosk.model.results import Results
from kiosk.model.ways import WayToPlay
from kiosk.storage.saved_games import SavedGame, SaveSlot
from kiosk.storage.store import Store


class Session:
    """A game that somebody is playing. Every change is saved, together with any result."""

    def __init__(
        self,
        saved: SavedGame,
        way: WayToPlay,
        store: Store,
        results: Results,
        clock: Seconds,
        events: EventBus,
    ) -> None:
        self.play, self.progress = saved.play, saved.progress
        self.game, self.way = self.play.game, way
        self.status = self.game.status(self.play.position)
        self._store, self._results, self._clock, self._events = store, results, clock, events
        self._slot = SaveSlot(store, way.slot)
        self._in_view = False
        self._running_since: float | None = None
        self._finished_from: int | None = None  # the move after which it finished itself

    @property
    def unfinished(self) -> bool:
        return self.status != "won"

    @property
    def begun(self) -> bool:
        return bool(self.play.moves or self.play.undone)

    @property
    def place(self) -> int | None:
        """Its place among the high scores, from 1."""
        return self._results.place(self.progress)

    # The clock

    @property
    def seconds(self) -> float:
        running = 0 if self._running_since is None else self._clock() - self._running_since
        return self.progress.seconds + running

    @property
    def seconds_left(self) -> float | None:
        """Of the time allowed, if that is limited."""
        allowance = self.progress.allowance
        return None if allowance is None else max(allowance - self.seconds, 0)

    @property
    def time_is_up(self) -> bool:
        return self.seconds_left == 0 and self.status == "playing"

    def set_in_view(self, in_view: bool) -> None:
        """Says whether the cards can be seen. The clock runs while they can, until the end."""
        self._in_view = in_view
        if (in_view and self.status == "playing") != (self._running_since is not None):
            self._read_clock()
            if self._running_since is None:
                self.save()

    def _read_clock(self) -> None:
        """Brings the progress up to now, and starts or stops the clock as it should be."""
        now = self._clock()
        if self._running_since is not None:
            self.progress.seconds += now - self._running_since
        self._running_since = now if self._in_view and self.status == "playing" else None

    # Changes

    def make(self, move: Move) -> None:
        """Plays a move or raises IllegalMoveError; then the rest, if nothing is left to decide."""
        first = len(self.play.moves)
        self.play.make(move)
        self.status = self.game.status(self.play.position)
        finish = self.game.finish(self.play.position)
        for forced in finish:
            self.play.make(forced)
        self._finished_from = first if finish else None
        self.status = "won" if finish else self.status
        self._results.note_move(self.progress)
        with self._store.transaction():
            if self.status != "playing":
                self._record(leaving=False)
            self.save(first)
        self._events.announce(MoveMade(move))

    def undo(self) -> None:
        """Takes back the player's last move, and those by which the game then finished itself."""
        first = self._finished_from
        self.rewind(len(self.play.moves) - 1 if first is None else first)

    def rewind(self, moves: int) -> None:
        """Takes back all but so many moves."""
        while len(self.play.moves) > moves:
            self.play.undo()
        self._finished_from = None
        self.status = self.game.status(self.play.position)
        self.save()

    def mark_assisted(self) -> None:
        """Bars this game from the high scores and the best time."""
        if not self.progress.assisted:
            self.progress.assisted = True
            self.save()

    def give_up(self) -> None:
        """Counts the game as it stands. If it is resumed after all, it is counted anew."""
        if self.begun:
            with self._store.transaction():
                self._record(leaving=True)
                self.save()

    def _record(self, leaving: bool) -> None:
        self._read_clock()
        self._results.record(self.play, self.progress, leaving)

    def save(self, first_new: int | None = None) -> None:
        """`first_new` is the number of the first move that is not stored yet, if any is not."""
        self._read_clock()
        with self._store.transaction():
            self._slot.save(self.play, self.progress, first_new)
