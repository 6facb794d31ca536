"""The documents in the store, and the key that each is filed under."""

import datetime
import json
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine.cards import LAST_DEAL
from engine.game import Game
from engine.games import game_named

SINGLES = "settings", "current", "audits", "operator", "devices", "faults"
SETTINGS, CURRENT, AUDITS, OPERATOR, DEVICES, FAULTS = SINGLES
SHELVES = MOVES, STATISTICS, SCORES = "moves", "statistics", "scores"  # of many documents each
BACKS = 9
NAME_LENGTH, OWNER_LENGTH = 12, 28

Options = dict[str, bool | int]
Count = Annotated[int, Meta(ge=0, lt=2**53)]
Seconds = Annotated[float, Meta(ge=0, lt=2**32)]
Meters = dict[str, Count]  # such as `coins`, or `plays/klondike`; one that is absent is zero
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
    lamp: bool = False
    deals: Literal["any", "easy", "medium", "hard"] = "any"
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
    date: datetime.date
    daily: bool = False

    @property
    def key(self) -> str:
        return scores_key(self.rules(), self.daily)


class Progress(Struct):
    """What a record does not say about the game on the table."""

    seconds: Seconds = 0
    timed: bool = True  # the clock has seen every move
    assisted: bool = False
    daily: datetime.date | None = None  # the day whose deal this is
    allowance: Seconds | None = None  # the time that was paid for
    won: bool = False
    ranked: Count | None = None  # the points with which it was last put up for the high scores
    score: Score | None = None  # the row that it has earned
    audited: Count | None = None  # the seconds that the audits have had
    counted: bool = False  # the statistics have it as it stands
    before: Tally | None = None  # the statistics without it, once they have had it


class Current(Struct, frozen=True):
    start: dict[str, Any]  # a record with no moves
    made: Count
    undone: Count
    checksum: Count  # of the position after the moves made
    progress: Progress


class Audits(Struct, frozen=True):
    lifetime: Meters = {}
    recent: Meters = {}
    reset: datetime.date | None = None  # when `recent` began
    days: dict[datetime.date, Meters] = {}
    pulses: Count = 0  # towards the next coin


class OperatorDocument(Struct, frozen=True):
    menu: dict[str, dict[str, Any]] = {}  # by the table and key of the operator's file
    pin: tuple[str, str] | None = None  # salt and hash
    wrong_pins: Count = 0
    clock_offset: Annotated[int, Meta(gt=-(10**10), lt=10**10)] = 0


class LoggedFault(Struct, frozen=True):
    text: Annotated[str, Meta(pattern=r"^[^{}]*(\{\}[^{}]*)?\Z")]  # in English, as in a Message
    detail: str
    time: datetime.datetime


class FaultLog(Struct, frozen=True):
    recent: list[LoggedFault] = []  # the latest first
    stuck_coins: list[str] = []


_TYPES: dict[str, Any] = {
    FAULTS: FaultLog,
    AUDITS: Audits,
    OPERATOR: OperatorDocument,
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


def scores_key(game: Game, daily: bool = False) -> str:
    return key_for(SCORES, game) + "/daily" * daily


def shelf(documents: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: documents[key] for key in sorted(documents) if key.startswith(f"{name}/")}


def decode(key: str, text: bytes) -> Any:
    """The document, or ValueError. One of a kind that a later release added is kept as it is."""
    return msgspec.json.decode(text, type=_TYPES.get(key.partition("/")[0], Any))
