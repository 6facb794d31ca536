"""One game at the table, with its clock. Every change is saved, and its result counts once."""

from collections.abc import Callable
from datetime import date

from msgspec.structs import replace

from engine.moves import Move
from engine.play import Play
from kiosk.storage import audits, saved_game
from kiosk.storage.documents import SETTINGS, STATISTICS, Progress, Score, key_for
from kiosk.storage.results import counted, ranked, scores_of, tally_of
from kiosk.storage.store import Store

Clock = Callable[[], float]  # monotonic seconds, so setting the date changes no game's time


class Session:
    def __init__(
        self, store: Store, clock: Clock, today: Callable[[], date], play: Play, progress: Progress
    ) -> None:
        self.play, self.game, self.progress = play, play.game, progress
        self.status = self.game.status(play.position)
        self._store, self._clock, self._today = store, clock, today
        self._running_since: float | None = None
        self._finished_from: int | None = None

    @property
    def score(self) -> Score | None:
        return self.progress.score

    @property
    def seconds(self) -> float:
        running = 0 if self._running_since is None else self._clock() - self._running_since
        return self.progress.seconds + running

    @property
    def seconds_left(self) -> float | None:
        """Of the time that was paid for, if that is limited."""
        allowance = self.progress.allowance
        return None if allowance is None else max(allowance - self.seconds, 0)

    @property
    def unfinished(self) -> bool:
        return self.status != "won"

    @property
    def begun(self) -> bool:
        return bool(self.play.moves or self.play.undone)

    def run_clock(self, running: bool) -> None:
        running = running and self.status == "playing"
        if running != (self._running_since is not None):
            self._read_clock()
            self._running_since = self._clock() if running else None
            if not running:
                self.save()

    def _read_clock(self) -> None:
        if self._running_since is not None:
            since, self._running_since = self._running_since, self._clock()
            self.progress.seconds += self._running_since - since

    def make(self, move: Move) -> None:
        """Plays the move, or raises; then the rest, if nothing is left to decide."""
        first = len(self.play.moves)
        self.play.make(move)
        self.status = self.game.status(self.play.position)
        finish = self.game.finish(self.play.position)
        for forced in finish:
            self.play.make(forced)
        self._finished_from = first if finish else None
        self.progress.counted = self.progress.won
        self.progress.timed &= self._store.settings.time_counter
        self.status = "won" if finish else self.status
        with self._store.together():
            if self.status != "playing":
                self._conclude(leaving=False)
            self.save(first)

    def undo(self) -> None:
        """Takes back the player's last move, and those by which the game then finished itself."""
        first = self._finished_from
        self.rewind(len(self.play.moves) - 1 if first is None else first)

    def rewind(self, moves: int) -> None:
        while len(self.play.moves) > moves:
            self.play.undo()
        self._finished_from = None
        self.status = self.game.status(self.play.position)
        self.save()

    def assist(self) -> None:
        """Bars this game from the high scores."""
        if not self.progress.assisted:
            self.progress.assisted = True
            self.save()

    def give_up(self) -> None:
        """Counts the game as it stands. If it is resumed after all, it is counted anew."""
        if self.begun:
            with self._store.together():
                self._conclude(leaving=True)
                self.save()

    def _conclude(self, leaving: bool) -> None:
        self._read_clock()
        won = self.status == "won"
        if won or self.game.scored:
            self._rank()
        if (won or leaving) and not self.progress.counted:
            self._count(won)

    def _count(self, won: bool) -> None:
        progress, store = self.progress, self._store
        progress.before = progress.before or tally_of(store, self.game)
        progress.counted, progress.won = True, won
        fair_time = progress.seconds if progress.timed and not progress.assisted else None
        tally = counted(progress.before, won, fair_time, self.play.position.score)
        store.put({key_for(STATISTICS, self.game): tally})
        meters = {
            "wins": int(won),
            f"wins/{self.game.name}": int(won),
            "games_timed": int(progress.audited is None),
            "seconds_played": int(progress.seconds) - (progress.audited or 0),
        }
        progress.audited = int(progress.seconds)
        audits.count(store, self._today(), meters)

    def _rank(self) -> None:
        play, progress, points = self.play, self.progress, self.play.position.score
        earned = points > 0 if self.game.scored else progress.timed
        stale = progress.daily not in (None, self._today())
        better = progress.ranked is None or points > progress.ranked
        if not (earned and better and play.deal) or progress.assisted:
            return
        progress.ranked, progress.daily = points, None if stale else progress.daily
        row = Score(
            self.game.name,
            self.game.variant,
            name=self._store.settings.name,
            score=points if self.game.scored else None,
            seconds=round(progress.seconds, 1),
            moves=len(play.moves),
            deal=play.deal,
            date=self._today(),
            daily=bool(progress.daily),
        )
        rows = ranked([*(each for each in self._rows if each != self.score), row], unsigned=row)
        if any(each is row for each in rows):
            progress.score = row
            self._store.put({row.key: rows})

    @property
    def _rows(self) -> list[Score]:
        return scores_of(self._store, self.game, self.progress.daily)

    @property
    def place(self) -> int | None:
        """This game's place among the high scores, from 1. Of equal rows, it has the last."""
        return max((n for n, row in enumerate(self._rows, 1) if row == self.score), default=None)

    def sign(self, name: str) -> None:
        """Puts a name to this game's row, and remembers it for the next."""
        if self.score and (place := self.place):
            rows = [*self._rows]
            signed = rows[place - 1] = self.progress.score = replace(self.score, name=name)
            settings = replace(self._store.settings, name=name)
            self._store.put({signed.key: ranked(rows), SETTINGS: settings})

    def save(self, first: int | None = None) -> None:
        """`first` is the number of the first move that is not stored yet."""
        self._read_clock()
        self._store.put(
            saved_game.to_documents(self.play, self.progress, self._store.documents, first)
        )
