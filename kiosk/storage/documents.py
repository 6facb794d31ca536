"""The documents in the store, and the key that each is filed under."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.cards import LAST_DEAL
from engine.game import Game
from engine.games import game_named

SETTINGS, CURRENT, MOVES, STATISTICS, SCORES = (
    "settings",
    "current",
    "moves",
    "statistics",
    "scores",
)
BACKS = 9
NAME_LENGTH, OWNER_LENGTH = 12, 28

Options = dict[str, bool | int]
Count = Annotated[int, Meta(ge=0, lt=2**53)]
Seconds = Annotated[float, Meta(ge=0, lt=2**32)]
Name = Annotated[str, Meta(max_length=NAME_LENGTH)]


class Settings(Struct, frozen=True):
    back: Annotated[int, Meta(ge=0, lt=BACKS)] = 0
    sound: bool = True
    warning_beep: bool = True
    volume: Annotated[int, Meta(ge=1, le=9)] = 5
    movement: bool = True
    speed: Annotated[int, Meta(ge=0, le=9)] = 5
    face_up: bool = False
    single_click: bool = True
    help_bar: bool = True
    time_counter: bool = True
    language: str | None = None  # None is the system's
    four_colours: bool = False
    left_handed: bool = False
    rules: dict[str, Options] = {}
    name: Name = ""
    owner: Annotated[str, Meta(max_length=OWNER_LENGTH)] = ""

    def __post_init__(self) -> None:
        for name in self.rules:
            self.game(name)

    def game(self, name: str) -> Game:
        return game_named(name, self.rules.get(name))


class _OfGame(Struct, frozen=True):
    game: str
    options: Options

    def __post_init__(self) -> None:
        self.rules()

    def rules(self) -> Game:
        return game_named(self.game, self.options)


class Tally(_OfGame, frozen=True):
    played: Count = 0
    won: Count = 0
    streak: Count = 0
    best_seconds: Seconds | None = None
    points: Count = 0  # of all games together


class Score(_OfGame, frozen=True):
    name: Name
    score: Count | None  # None where time ranks
    seconds: Seconds
    moves: Count
    deal: Annotated[int, Meta(ge=1, le=LAST_DEAL)]
    date: Annotated[str, Meta(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}\Z")]


class Progress(Struct):
    """What a record does not say about the game on the table."""

    seconds: Seconds = 0
    timed: bool = True  # the clock has seen every move
    assisted: bool = False
    won: bool = False
    ranked: Count | None = None  # the points with which it was last put up for the high scores
    before: Tally | None = None  # set once the game is in the statistics: they as they were


class Current(Struct, frozen=True):
    start: dict[str, Any]  # a record with no moves
    made: Count
    undone: Count
    progress: Progress


_TYPES: dict[str, Any] = {
    SETTINGS: Settings,
    CURRENT: Current,
    MOVES: list[str],
    STATISTICS: Tally,
    SCORES: list[Score],
}


def key_for(shelf: str, game: Game) -> str:
    """Such as `scores/klondike/draw=1`."""
    options = (f"{key}={json.dumps(value)}" for key, value in game.variant.items())
    return "/".join([shelf, game.name, *options])


def decode(key: str, text: bytes) -> Any:
    """The document, or ValueError. One of a kind that a later release added is kept as it is."""
    return msgspec.json.decode(text, type=_TYPES.get(key.partition("/")[0], Any))
