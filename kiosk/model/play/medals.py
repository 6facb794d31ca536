"""Medals: bronze, silver and gold in each game, for an unaided win of a deal of each grade."""

from engine.play import Play
from kiosk.model.play import deal_lists
from kiosk.model.visit.visit import Visit
from kiosk.settings.player import GRADES
from kiosk.storage.schema import MEDALS


class Medals:
    """One person's medals, each of which is named by its grade."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    @property
    def _all(self) -> dict[str, dict[str, int]]:
        return self._visit.profile.get(MEDALS, dict[str, dict[str, int]]())

    def of(self, game: str) -> list[str]:
        """Return the grades for which this person has a medal in a game."""
        return [*self._all.get(game, ())]

    def count(self, grade: str) -> int:
        """Return in how many games this person has the medal of a grade."""
        return sum(grade in held for held in self._all.values())

    def won_by(self, play: Play) -> str | None:
        """Return the grade of the medal that this very deal has earned, if any."""
        held = self._all.get(play.game.name, {})
        return next((grade for grade, deal in held.items() if deal == play.deal), None)

    def award(self, play: Play) -> None:
        """Give the medal for an unaided win, unless it is held already.

        In a game whose deals have no grades, three different deals earn the three medals in turn.
        """
        game, held = play.game, self._all.get(play.game.name, {})
        grade = deal_lists.grade_of(game, play.deal or 0)
        if not deal_lists.has_grades(type(game)()) and not self.won_by(play):
            grade = next((each for each in GRADES if each not in held), None)
        if grade and play.deal and grade not in held:
            self._visit.profile.put(MEDALS, self._all | {game.name: held | {grade: play.deal}})
