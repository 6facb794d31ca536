"""One game in progress, with its clock."""

from math import inf

from engine.moves import Move
from engine.play import Play
from engine.position import kind
from kiosk.model.events import EventBus, MoveMade
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.play.results import Results
from kiosk.model.play.ways import WayToPlay
from kiosk.model.scores.tables import Score
from kiosk.model.visit.advised_deals import AdvisedDeals
from kiosk.storage.saved_games import SavedGame, SaveSlot
from kiosk.storage.store import Store

# A power cut takes so many seconds off the clock at most, or this share of the time since a move.
_CLOCK_SAVING, _CLOCK_SAVING_SHARE = 5, 0.05


class Session:
    """A game that somebody is playing. Every change is saved, together with any result."""

    def __init__(
        self,
        saved: SavedGame,
        way: WayToPlay,
        slot: str,
        store: Store,
        results: Results,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self.play, self.progress = saved.play, saved.progress
        self.game, self.way, self.slot = self.play.game, way, slot
        self.status = self.game.status(self.play.position)
        self._store, self._results, self._clock, self._events = store, results, clock, events
        self._in_view = False
        self._saved_at = self._changed_at = clock()
        self._running_since: float | None = None
        self._followed: list[range] = []  # each a move of the player's, and the machine's after it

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

    @property
    def next_to_beat(self) -> tuple[int, Score] | None:
        """The next better place among the high scores, and the row that holds it."""
        return self._results.next_to_beat(self.play, self.progress)

    @property
    def signable(self) -> bool:
        return self.progress.signable and self.place is not None

    @property
    def points(self) -> int:
        return self.play.points

    @property
    def is_a_friends(self) -> bool:
        """Whether somebody plays it other than the one who is signed in."""
        return False

    def had_advice_on(self, play: Play) -> bool:
        """Whether that is this game's deal, and advice has been given on it."""
        return self.progress.advised and play.start.piles == self.play.start.piles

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
            self._saved_at = self._changed_at = self._clock()
            if self._running_since is None:
                self.save()

    @property
    def due(self) -> float:
        """When the clock is next saved: ever more seldom on a table that is left, for the disk."""
        wait = max(_CLOCK_SAVING, (self._saved_at - self._changed_at) * _CLOCK_SAVING_SHARE)
        return inf if self._running_since is None else self._saved_at + wait

    def tick(self) -> None:
        if self._clock() >= self.due:
            with self._store.transaction(wait=False):
                self.save()

    def _read_clock(self) -> None:
        """Brings the progress up to now, and starts or stops the clock as it should be."""
        now = self._clock()
        if self._running_since is not None:
            self.progress.seconds += now - self._running_since
        self._running_since = now if self._in_view and self.status == "playing" else None

    # Changes

    def make(self, move: Move, by_machine: bool = False, safe_cards: bool = False) -> None:
        """Plays a move or raises IllegalMoveError; then the rest, if nothing is left to decide.

        A win `by_machine` is not the player's. With `safe_cards`, those follow the move home.
        """
        first = len(self.play.moves)
        self.play.make(move)
        chain = self.play.chain
        takes_back = move.verb == "cheat" or (move.verb == "carry" and kind(move.source) == "f")
        while safe_cards and not takes_back and (safe := self.game.safe_move(self.play.position)):
            self.play.make(safe)
        self.status = self.game.status(self.play.position)
        finish = self.game.finish(self.play.position)
        for forced in finish:
            self.play.make(forced)
        if len(self.play.moves) > first + 1:
            self._followed.append(range(first, len(self.play.moves)))
        self.status = "won" if finish else self.status
        self.progress.assisted |= move.verb == "cheat"
        self._changed_at = self._clock()
        self._results.note_move(self.progress)
        with self._store.transaction():
            if self.status != "playing":
                self._record(leaving=False, by_machine=by_machine)
            self.save(first)
        self._events.announce(MoveMade(move, max(chain, self.play.chain)))

    def undo(self) -> None:
        """Takes back the player's last move, and those that the machine then made."""
        last = len(self.play.moves) - 1
        self.rewind(next((moves.start for moves in self._followed if last in moves), last))

    def rewind(self, moves: int) -> None:
        """Takes back all but so many moves."""
        while len(self.play.moves) > moves:
            self.play.undo()
        self._followed = [each for each in self._followed if each.start < moves]
        self.status = self.game.status(self.play.position)
        self.save()

    def mark_assisted(self) -> None:
        """Bars this game from the high scores and the best time."""
        if not self.progress.assisted:
            self.progress.assisted = True
            self.save()

    def mark_advised(self) -> None:
        """Bars it as `mark_assisted` does, and every replay of its deal too."""
        if not self.progress.advised:
            with self._store.transaction():
                self.progress.advised = self.progress.assisted = True
                AdvisedDeals(self._store).add(self.play)
                self.save()

    def give_up(self) -> None:
        """Counts the game as it stands. If it is resumed after all, it is counted anew."""
        if self.begun:
            with self._store.transaction():
                self._record(leaving=True)
                self.save()

    def count_anew(self) -> None:
        """For a new player who has taken it along from the guest."""
        self.progress.before = None
        if self.progress.counted:
            own_win = self.progress.won and not self.progress.advised  # and not Show me's
            self._results.credit(self.play, self.progress, own_win)
        self.save()

    def sign(self, name: str) -> None:
        self._results.sign(self.progress, name)

    def close_score(self) -> None:
        """Ranks the game as it stands, for a player who has gone, and lets nobody sign that row."""
        with self._store.transaction():
            self._results.rank(self.play, self.progress)
            if self.progress.score and self.progress.signable:
                self.progress.signable = False
                self.save()

    def _record(self, leaving: bool, by_machine: bool = False) -> None:
        self._read_clock()
        self._results.record(self.play, self.progress, leaving, by_machine)

    def save(self, first_new: int | None = None) -> None:
        """`first_new` is the number of the first move that is not stored yet, if any is not."""
        self._read_clock()
        self._saved_at = self._clock()
        with self._store.transaction():
            SaveSlot(self._store, self.slot).save(self.play, self.progress, first_new)
