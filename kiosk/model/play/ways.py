"""The ways to play. Each says what is dealt, what it costs, and what is allowed and recorded."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from datetime import date
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Game
from engine.play import Play
from kiosk.model.play import deal_lists
from kiosk.settings.operator import CabinetSettings, CoinSettings
from kiosk.settings.player import Grade
from kiosk.storage.saved_games import SavedGame, progress_for
from kiosk.storage.schema import Progress


class Aids(Struct, frozen=True):
    """What a player may use besides the legal moves."""

    undo: bool = False
    hints: bool = False
    cheat: bool = False


class WayToPlay(ABC):
    """One way to play a game. Its defaults are those of a single game at the operator's price."""

    name = "single"  # for the audits
    one_deal = True  # a game is a single deal, so it can be set aside and replayed
    goes_on = False  # it is a friend's turn in a Rush that has begun
    dealt = True  # the cabinet sells it, and deals it before the player's eyes

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def deal(self, chance: Random) -> Play | None:
        """Return the deal to play, or None if the solver has to look for one first."""

    def offered(self, cabinet: CabinetSettings) -> bool:
        """Return whether the operator allows this way to play."""
        return True

    def price(self, coins: CoinSettings) -> int:
        """Return the price of one game, in credits."""
        return coins.per_game

    def aids(self, offered: CabinetSettings) -> Aids:
        """Return which of the aids that the operator offers may be used in this way to play."""
        return Aids(offered.undo, offered.hints, offered.cheat)

    def progress(self, coins: CoinSettings) -> Progress:
        """Return the progress that a game starts with: its time limit, and where it ranks."""
        return Progress(allowance=self.price(coins) * coins.minutes * 60 or None)

    def again(self, play: Play, today: date) -> "WayToPlay":
        """Return the way to play that game's deal once more."""
        return ChosenDeal(play)


class ShuffledGame(WayToPlay):
    """A game with a new deal of some grade."""

    def __init__(self, game: Game, grade: Grade = "any", avoid: Collection[int] = ()) -> None:
        """Prefer any listed deal to those in `avoid`, which could earn this person no score."""
        super().__init__(game)
        self.grade, self._avoid = grade, {*avoid}

    def deal(self, chance: Random) -> Play | None:
        if self.grade == "any":
            return Play(self.game, deal_lists.playable(self.game, chance))
        listed = deal_lists.listed(self.game, self.grade)
        unspoilt = [deal for deal in listed if deal not in self._avoid]
        return Play(self.game, chance.choice(unspoilt or listed)) if listed else None


class ChosenDeal(WayToPlay):
    """A game from the start of a given one: a deal by its number, or a replay."""

    def __init__(self, play: Play) -> None:
        super().__init__(play.game)
        self._play = play

    def deal(self, chance: Random) -> Play:
        return self._play.again()


class DealOfTheDay(ChosenDeal):
    """The deal that all cabinets have on one day. Unless `late`, it ranks in that day's table."""

    name = "daily"

    def __init__(self, play: Play, day: date, late: bool = False) -> None:
        super().__init__(play)
        self._day, self._late = day, late

    def progress(self, coins: CoinSettings) -> Progress:
        return replace(super().progress(coins), day=self._day, late=self._late)

    def again(self, play: Play, today: date) -> WayToPlay:
        return DealOfTheDay(play, self._day, late=today != self._day)


class HandedIn(ChosenDeal):
    """A game from the command line, with the moves that it has. It is free."""

    dealt = False

    def deal(self, chance: Random) -> Play:
        return self._play

    def price(self, coins: CoinSettings) -> int:
        return 0

    def progress(self, coins: CoinSettings) -> Progress:
        return progress_for(self._play)


class Demonstration(WayToPlay):
    """An easy deal that attract mode plays by itself. It has no session, so it counts nowhere."""

    def deal(self, chance: Random) -> Play:
        listed = deal_lists.listed(self.game, "easy")
        return Play(self.game, chance.choice(listed or [deal_lists.playable(self.game, chance)]))


def way_of(saved: SavedGame) -> WayToPlay:
    """Return the way to play in which a saved game is continued."""
    day = saved.progress.day
    return DealOfTheDay(saved.play, day) if day else ChosenDeal(saved.play)
