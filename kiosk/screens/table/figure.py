"""The one figure that a player watches: the game's own score, a familiar one, or the points."""

from engine.play import Play
from engine.scoring import FamiliarScore
from kiosk.i18n.translator import Translator
from kiosk.model.visit.setup import PlayerSetup


class Figure:
    """The name and the value of the figure that a game shows."""

    def __init__(self, play: Play, setup: PlayerSetup, _: Translator, points: bool = False) -> None:
        """Follow a game. With `points`, the figure is its points whatever the game."""
        self._is_scored = play.game.scored and not points
        self._play, self._setup, self._ = play, setup, _
        self._familiar: FamiliarScore | None = None

    @property
    def _system(self) -> str:
        return self._setup.scoring(self._play.game)

    @property
    def is_points(self) -> bool:
        return self._system == "points" and not self._is_scored

    @property
    def value(self) -> int:
        play, system = self._play, self._system
        if system == "points":
            return play.position.score if self._is_scored else play.points
        if not self._familiar or self._familiar.system != system:
            self._familiar = FamiliarScore(play, system)
        return self._familiar.value

    @property
    def name(self) -> str:
        _ = self._
        return (
            _("Points") if self.is_points else _("Vegas") if self._system == "vegas" else _("Score")
        )

    def words(self, value: int | None = None) -> str:
        """Return the figure's name with a value, which is by default the present one."""
        return f"{self.name} {self.value if value is None else value}"
