"""The news that the model announces, and the bus that it goes out on."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType

from engine.game import Game
from kiosk.settings.player import PlayerSettings


class Event(Struct, frozen=True):
    """Something that has happened in the model."""


class CoinTaken(Event, frozen=True):
    """A whole coin, or a payment by card, has been counted. That happens in free play too."""

    cashless: bool = False


class CreditsAdded(Event, frozen=True):
    """The credits have gone up, and that is on the disk."""

    balance: int


class GameStarted(Event, frozen=True):
    """A new game is on the table."""

    game: Game
    dealt: bool  # otherwise it was handed in as a record
    way: str  # the name of the way to play


class GameResumed(Event, frozen=True):
    """A game has been put on the table, whether it is new or was open already."""

    game: Game


class MoveMade(Event, frozen=True):
    """The player has made a move. Those by which a game finishes itself are not announced."""

    chain: int  # the gains in a row that end with this move; 0 if it gained nothing


class GameEnded(Event, frozen=True):
    """A game has been won or left. One that was left can be resumed, and end again."""

    game: Game
    won: bool
    first_end: bool
    seconds: int  # played since it last ended


class RushDealt(Event, frozen=True):
    """A Rush has gone on to its next deal."""

    won: bool  # whether the deal that has just ended was won
    seconds: int  # added to the clock, or taken off


class RushEnded(Event, frozen=True):
    """A Rush's time is up, or it has been given up."""

    seconds: int  # played


class VisitorChanged(Event, frozen=True):
    """A new visit has begun, or the guest has become a player."""


class PlayerRenamed(Event, frozen=True):
    """The operator has given a player another name."""

    player: str
    before: str
    after: str

    def concerns(self, name: str, by: str | UnsetType) -> bool:
        """Return whether a row is under that player's old name, and was earned by nobody else."""
        return name.casefold() == self.before.casefold() and by in (self.player, UNSET)


class LeftWithScore(Event, frozen=True):
    """A game that was given up has earned a high score, and the player has not been told."""


class SettingsChanged(Event, frozen=True):
    """The player's Setup has been put in force."""

    before: PlayerSettings
    after: PlayerSettings


_E = TypeVar("_E", bound=Event)


class EventBus:
    """The bus that carries the model's events to their listeners.

    Each listener is called at once, so whatever it stores is in the announcer's transaction.
    """

    def __init__(self) -> None:
        self._listeners: dict[type[Event], list[Callable[[Any], object]]] = defaultdict(list)

    def listen(self, kind: type[_E], listener: Callable[[_E], object]) -> None:
        """Have a listener called for each event of one kind, or of any kind for `Event`."""
        self._listeners[kind].append(listener)

    def announce(self, event: Event) -> None:
        for listener in self._listeners[Event] + self._listeners[type(event)]:
            listener(event)
