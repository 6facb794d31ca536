"""What becomes of a game that ends: its statistics, its high score, and the news of it."""

from engine.play import Play
from kiosk.model.events import DayWon, EventBus, GameEnded
from kiosk.model.machine.calendar import Calendar
from kiosk.model.scores.records import played
from kiosk.model.scores.statistics import Statistics
from kiosk.model.scores.tables import TOP, HighScores, Ranking, Score
from kiosk.model.visit.setup import PlayerSetup
from kiosk.storage.schema import Progress


class Results:
    """Records results. It notes in a game's `Progress` what it has done, so each counts once."""

    def __init__(
        self,
        statistics: Statistics,
        scores: HighScores,
        setup: PlayerSetup,
        calendar: Calendar,
        events: EventBus,
    ) -> None:
        self._statistics, self._scores, self._setup = statistics, scores, setup
        self._calendar, self._events = calendar, events

    @property
    def last_name(self) -> str:
        """What a new score is signed with, until it is given another."""
        return self._setup.settings.name

    def note_move(self, progress: Progress) -> None:
        """A game that goes on is to be counted anew, and has a fair time only if that is shown."""
        progress.counted = progress.won
        progress.timed &= self._setup.settings.time_counter

    def record(self, play: Play, progress: Progress, leaving: bool, by_machine: bool) -> None:
        """For a game that is won, has no move left, or is being left."""
        self.rank(play, progress)
        solved = play.game.won(play.position)
        if (solved or leaving) and not progress.counted:
            progress.counted, progress.won = True, solved
            self._count(play, progress, won=solved and not by_machine and play.deal is not None)

    def credit(self, play: Play, progress: Progress, won: bool) -> None:
        """Enters the game in the statistics and the calendar of whoever is signed in."""
        if play.deal:  # a position that was handed in says nothing of the player
            progress.before = progress.before or self._statistics.of(play.game)
            fair_time = progress.seconds if progress.timed and not progress.assisted else None
            self._statistics.count(progress.before, won, fair_time, play)
        if won and progress.day and all(move.verb != "cheat" for move in play.moves):
            self._events.announce(DayWon(play.game.name, progress.day, progress.late))

    def _count(self, play: Play, progress: Progress, won: bool) -> None:
        self.credit(play, progress, won)
        earlier, progress.audited_seconds = progress.audited_seconds, int(progress.seconds)
        seconds = progress.audited_seconds - (earlier or 0)
        self._events.announce(GameEnded(play.game, won, earlier is None, seconds))

    def rank(self, play: Play, progress: Progress) -> None:
        """Enters the game among the high scores, if it has earned that. It has one row at most."""
        game, points, today = play.game, play.position.score, self._calendar.today()
        earned = points > 0 if game.scored else progress.timed and game.won(play.position)
        better = progress.ranked_points is None or points > progress.ranked_points
        if not (earned and better and play.deal) or progress.assisted:
            return
        progress.ranked_points = points
        progress.daily = today if progress.daily == today else None
        row = Score(
            game.name,
            {**game.variant},
            name=self.last_name or (progress.score.name if progress.score else ""),
            score=points if game.scored else None,
            seconds=round(progress.seconds, 1),
            moves=len(play.moves),
            deal=play.deal,
            date=today,
            daily=bool(progress.daily),
        )
        if self._scores.submit(row, instead_of=progress.score):
            progress.score, progress.signable = row, True
            self._scores.records.keep(game.name, row, [played(play)])

    def place(self, progress: Progress) -> int | None:
        """The game's place among the high scores, from 1."""
        return self._scores.place(progress.score) if progress.score else None

    def next_to_beat(self, play: Play, progress: Progress) -> tuple[int, Score] | None:
        """The place and row just above the game's own, or else the last of a full table."""
        rows = self._scores.table(Ranking(play.game, daily=bool(progress.daily)))
        own = self.place(progress)
        place = own - 1 if own else len(rows) if len(rows) >= TOP else 0
        return (place, rows[place - 1]) if 0 < place <= len(rows) else None

    def sign(self, progress: Progress, name: str) -> None:
        """Puts a name to the game's row."""
        if progress.score and self.place(progress):
            progress.score = self._scores.sign(progress.score, name)
