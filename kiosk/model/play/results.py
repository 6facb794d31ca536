"""What becomes of a game's result: the statistics, the grades, the calendar and the tables."""

from msgspec import UNSET, Struct

from engine.play import Play
from kiosk.model.machine.calendar import Calendar
from kiosk.model.play.medals import Medals
from kiosk.model.play.stages import Stage
from kiosk.model.play.today import note_day_won
from kiosk.model.scores.records import played
from kiosk.model.scores.rush import RushScores
from kiosk.model.scores.statistics import Statistics
from kiosk.model.scores.tables import TOP, HighScores, Ranking, Score
from kiosk.model.visit.grades import Ladder
from kiosk.model.visit.visit import Visit
from kiosk.storage.schema import Progress


class Target(Struct, frozen=True):
    """What a place among the high scores takes: a higher score, or less time, or both."""

    place: int
    score: int | None  # to beat, or only to equal if there is a time as well
    seconds: float | None  # to beat


def is_a_win(play: Play, progress: Progress) -> bool:
    """Return whether a game counts as won: by its player, and from a real deal."""
    return progress.stage is Stage.WON and play.deal is not None


class Results:
    """The recorder of results for the visit that earned them. It never changes the game itself."""

    def __init__(self, scores: HighScores, rush_scores: RushScores, calendar: Calendar) -> None:
        self.scores, self.rush_scores, self._calendar = scores, rush_scores, calendar

    def credit(self, visit: Visit, play: Play, progress: Progress, again: bool) -> None:
        """Enter a game that has ended in its owner's statistics, medals and calendar.

        If it has ended before, `again` has this result replace the earlier one.
        """
        won = is_a_win(play, progress)
        if play.deal:  # a position that was handed in says nothing of the player
            fair = progress.timed and not progress.assisted
            Statistics(visit).count(play, won, progress.seconds, fair, again)
        from_the_start = progress.timed or not visit.settings.time_counter  # and not handed in
        if won and from_the_start and not progress.assisted:
            Medals(visit).award(play)
        if won and progress.day and all(move.verb != "cheat" for move in play.moves):
            note_day_won(visit, self._calendar, play.game.name, progress.day, progress.late)

    def grade(self, visit: Visit, play: Play, progress: Progress, again: bool) -> None:
        """Move the person up or down the grades. A game that is left twice is one loss."""
        won = is_a_win(play, progress)
        if visit.owns(progress) and (won or not again):
            Ladder(visit).count(play.game, won)

    def _ranks_today(self, progress: Progress) -> bool:
        """Return whether a game belongs in the table of today's deal."""
        return progress.day == self._calendar.today() and not progress.late

    def row_for(self, visit: Visit, play: Play, progress: Progress, name: str) -> Score | None:
        """Return the row that a game has earned, unless it has been offered one as good before."""
        game, score = play.game, play.position.score
        earned = score > 0 if game.scored else progress.timed and game.won(play.position)
        better = progress.ranked is None or score > progress.ranked
        if not (earned and better and play.deal) or progress.assisted:
            return None
        return Score(
            game.name,
            {**game.variant},
            name=name,
            score=score if game.scored else None,
            seconds=round(progress.seconds, 1),
            moves=len(play.moves),
            deal=play.deal,
            date=self._calendar.today(),
            daily=self._ranks_today(progress),
            by=visit.signature,
            timed=UNSET if progress.timed else False,
        )

    def enter(self, visit: Visit, row: Score, play: Play, instead_of: Score | None) -> bool:
        """Offer a row to its table, with the moves that earned it. Return whether it got in."""
        if entered := self.scores.submit(row, instead_of, by_player=bool(visit.player)):
            self.scores.records.keep(row.game, row, [played(play)])
        return entered

    def target(self, play: Play, progress: Progress, own_place: int | None) -> Target | None:
        """Return what it takes to beat the row above the game's own, or the last of a full table.

        Return None if there is no such row, or if nobody could beat it. A perfect score is beaten
        by time alone.
        """
        rows = self.scores.table(Ranking(play.game, daily=self._ranks_today(progress)))
        place = own_place - 1 if own_place else len(rows) if len(rows) >= TOP else 0
        if not 0 < place <= len(rows):
            return None
        row = rows[place - 1]
        if row.score is not None and row.score < play.game.perfect_score:
            return Target(place, row.score, None)
        beatable = row.seconds >= 1 and row.timed is not False
        return Target(place, row.score, row.seconds) if beatable else None
