"""What a person has to show for their games."""

from msgspec import Struct

from kiosk.model.play.medals import Medals
from kiosk.model.play.today import Today
from kiosk.model.scores.statistics import Statistics


class Rewards(Struct, frozen=True):
    """One person's calendar with its streak, their medals, and their statistics."""

    today: Today
    medals: Medals
    statistics: Statistics
