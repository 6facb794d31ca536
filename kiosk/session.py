"""One game at the table, with its clock. Every change is saved, and its result counts once."""

from collections.abc import Callable
from datetime import date

from msgspec.structs import replace

from engine.moves import Move
from engine.play import Play
from kiosk.storage import saved_game
from kiosk.storage.database import Documents
from kiosk.storage.documents import SCORES, SETTINGS, STATISTICS, Progress, Score, key_for
from kiosk.storage.results import counted, ranked, scores_of, tally_of
from kiosk.storage.store import Store

Clock = Callable[[], float]  # monotonic seconds, so setting the date changes no game's time


class Session:
    def __init__(self, store: Store, clock: Clock, play: Play, progress: Progress) -> None:
        self.play, self.game, self.progress = play, play.game, progress
        self.status = self.game.status(play.position)
        self.score: Score | None = None  # the row that this game has earned
        self._store, self._clock = store, clock
        self._running_since: float | None = None
        self._finished_from: int | None = None

    @property
    def seconds(self) -> float:
        running = 0 if self._running_since is None else self._clock() - self._running_since
        return self.progress.seconds + running

    @property
    def unfinished(self) -> bool:
        return self.status != "won"

    @property
    def at_stake(self) -> bool:
        """Whether another deal would throw away play that the player has not yet given up."""
        return self.status == "playing" and bool(self.play.moves) and not self.progress.before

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
        finish = self.game.finish(self.play.position)
        for forced in finish:
            self.play.make(forced)
        self._finished_from = first if finish else None
        self.progress.timed &= self._store.settings.time_counter
        self.status = self.game.status(self.play.position)
        self._read_clock()
        result = self._result() if self.status != "playing" else {}
        self.save(first, result)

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
        self.progress.assisted = True
        self.save()

    def give_up(self) -> Documents:
        """What to save for the game to count as it stands. If resumed, it is counted anew."""
        return self._result(leaving=True) if self.play.moves or self.play.undone else {}

    def _result(self, leaving: bool = False) -> Documents:
        progress, won = self.progress, self.status == "won"
        changes = self._high_score() if won or self.game.scored else {}
        if (won or leaving) and not progress.won:
            progress.before = progress.before or tally_of(self._store, self.game)
            progress.won = won
            seconds = progress.seconds if progress.timed and not progress.assisted else None
            tally = counted(progress.before, won, seconds, self.play.position.score)
            changes[key_for(STATISTICS, self.game)] = tally
        return changes

    def _high_score(self) -> Documents:
        play, progress = self.play, self.progress
        ranks = play.position.score if self.game.scored else progress.timed
        if (
            not ranks
            or not play.deal
            or progress.assisted
            or progress.ranked == play.position.score
        ):
            return {}
        progress.ranked = play.position.score
        row = Score(
            self.game.name,
            self.game.variant,
            name=self._store.settings.name,
            score=play.position.score if self.game.scored else None,
            seconds=round(progress.seconds, 1),
            moves=len(play.moves),
            deal=play.deal,
            date=date.today().isoformat(),
        )
        rows = ranked([*scores_of(self._store, self.game), row])
        if any(each is row for each in rows):
            self.score = row
        return {key_for(SCORES, self.game): rows}

    @property
    def place(self) -> int | None:
        """This game's place among the high scores, from 1."""
        rows = scores_of(self._store, self.game)
        return rows.index(self.score) + 1 if self.score in rows else None

    def sign(self, name: str) -> None:
        """Puts a name to this game's row, and remembers it for the next."""
        assert self.score
        unsigned, self.score = self.score, replace(self.score, name=name)
        rows = [self.score if row == unsigned else row for row in scores_of(self._store, self.game)]
        settings = replace(self._store.settings, name=name)
        self._store.put({key_for(SCORES, self.game): rows, SETTINGS: settings})

    def save(self, first: int | None = None, also: Documents | None = None) -> None:
        """`first` is the number of the first move that is not stored yet."""
        self._read_clock()
        changes = saved_game.to_documents(self.play, self.progress, self._store.documents, first)
        self._store.put(changes | (also or {}))
