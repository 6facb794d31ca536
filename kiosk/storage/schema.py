"""The stored format: the type of each document, and the key that it is filed under."""

import datetime
import json
import re
from contextlib import suppress
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct, field

from engine.cards import LAST_DEAL
from engine.errors import RecordError
from engine.games import game_named
from kiosk.settings.player import NAME_LENGTH, Options, PlayerSettings

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Seconds = Annotated[float, Meta(ge=0, lt=2**32)]
Meters = dict[str, Count]  # such as `coins`, or `plays/klondike`; one that is absent is zero


class Tally(Struct, frozen=True):
    """The statistics of one game with one set of options."""

    game: str
    options: Options
    played: Count = 0
    won: Count = 0
    streak: Count = 0
    best_seconds: Seconds | None = None
    points: Count = 0  # of all games together


class Score(Struct, frozen=True):
    """One row of a table of high scores."""

    game: str
    options: Options
    name: Annotated[str, Meta(max_length=NAME_LENGTH)]
    score: Count | None  # None where time ranks
    seconds: Seconds
    moves: Count
    deal: Annotated[int, Meta(ge=1, le=LAST_DEAL)]
    date: datetime.date
    daily: bool = False


class Progress(Struct):
    """What a record does not say about a game in progress."""

    seconds: Seconds = 0
    timed: bool = True  # the clock has seen every move
    assisted: bool = False
    daily: datetime.date | None = None  # the day whose deal this is
    allowance: Seconds | None = None  # the time that was paid for
    won: bool = False
    ranked_points: Count | None = field(default=None, name="ranked")  # when it was last ranked
    score: Score | None = None  # the row that it has earned
    audited_seconds: Count | None = field(default=None, name="audited")
    counted: bool = False  # the statistics have it as it stands
    advised: bool = False  # the assistance was advice, which a replay would profit from
    signable: bool = True  # the player who earned `score` has not gone
    abandoned: bool = False  # its player has gone, and nobody has resumed it
    before: Tally | None = None  # the statistics without it, once they have had it
    settings: PlayerSettings | None = None  # its player's, while a public cabinet has its own


class GameHeader(Struct, frozen=True):
    """A saved game but for its moves, which are in pages of their own."""

    start: dict[str, Any]  # a record with no moves
    made: Count
    undone: Count
    checksum: Count  # of the position after the moves made
    progress: Progress


class AuditRecord(Struct, frozen=True):
    """The operator's meters. The credits on the machine follow from them."""

    lifetime: Meters = {}
    recent: Meters = {}
    reset: datetime.date | None = None  # when `recent` began
    days: dict[datetime.date, Meters] = {}
    pulses: Count = 0  # towards the next coin

    @property
    def credits(self) -> int:
        meter = self.lifetime.get
        return meter("credits_bought", 0) + meter("service_credits", 0) - meter("credits_used", 0)


class OperatorRecord(Struct, frozen=True):
    """What has been set in the service menu."""

    menu: dict[str, dict[str, Any]] = {}  # by the table and key of the operator's file
    pin: tuple[str, str] | None = None  # salt and hash
    wrong_pins: Count = 0
    last_price: Annotated[int, Meta(ge=0, le=99)] = 0  # the last above zero that the file gave
    last_coins: dict[str, Count] = {}  # what a coin bought by the last file that had no mistake
    menu_lost: bool = False  # an earlier store was lost, perhaps with a price and a PIN
    clock_offset: Annotated[int, Meta(gt=-(10**10), lt=10**10)] = 0


class Rung(Struct, frozen=True):
    """Where a player stands in one game, for automatic grades."""

    level: Annotated[int, Meta(ge=0, le=2)] = 0  # easy, medium or hard
    run: int = 0  # wins in a row at that level, or losses if below zero


class LoggedFault(Struct, frozen=True):
    """A fault, and when it last came. Its text is English, with `{}` for the detail."""

    text: Annotated[str, Meta(pattern=r"^[^{}]*(\{\}[^{}]*)?\Z")]
    detail: str
    time: datetime.datetime


class FaultLog(Struct, frozen=True):
    """The latest faults, and the coin switches that were last seen closed."""

    recent: list[LoggedFault] = []  # the latest first
    stuck_coins: list[str] = []
    closed_coins: list[str] = []


_T = TypeVar("_T")


class Key(str, Generic[_T]):
    """The key of a document, which tells the type checker what the document is."""


SETTINGS = Key[PlayerSettings]("settings")
AUDITS = Key[AuditRecord]("audits")
OPERATOR = Key[OperatorRecord]("operator")
FAULTS = Key[FaultLog]("faults")
ADVISED = Key[list[str]]("advised")
LADDER = Key[dict[str, Rung]]("ladder")
TAUGHT = Key[list[str]]("taught")  # the games whose lesson has been given
BEST_TODAY = Key[list[Score]]("best-today")  # of the results that missed each table
DEVICES = Key[object]("devices")  # it is hw.inputs.calibration's
STATISTICS, SCORES, GAMES, MOVES = "statistics", "scores", "current", "moves"  # families of keys

_VARIANT = r"\w+(?:/\w+=[^/]+)*"
_TYPES: dict[str, Any] = {
    SETTINGS: PlayerSettings,
    AUDITS: AuditRecord,
    OPERATOR: OperatorRecord,
    FAULTS: FaultLog,
    DEVICES: Any,
    ADVISED: list[str],
    LADDER: dict[str, Rung],
    TAUGHT: list[str],
    BEST_TODAY: list[Score],
    f"{STATISTICS}/{_VARIANT}": Tally,
    f"{SCORES}/{_VARIANT}(?:/daily)?": list[Score],
    rf"{GAMES}(?:/\w+)?": GameHeader,
    rf"{MOVES}(?:/\w+)?/\d+": list[str],
}
_KEYS = re.compile("|".join(f"({pattern})" for pattern in _TYPES))


def type_of(key: str) -> Any:
    """None for a kind of document that a later release has added."""
    match = _KEYS.fullmatch(key)
    return [*_TYPES.values()][match.lastindex - 1] if match and match.lastindex else None


def _variant(game: str, options: Options | dict[str, int]) -> str:
    """Such as `klondike/draw=1`. A game that we do not know is taken as it is written."""
    with suppress(RecordError):
        known = game_named(game, options)
        game, options = known.name, known.variant
    return "/".join([game, *(f"{key}={json.dumps(value)}" for key, value in options.items())])


def tally_key(game: str, options: Options | dict[str, int]) -> Key[Tally]:
    return Key(f"{STATISTICS}/{_variant(game, options)}")


def scores_key(game: str, options: Options | dict[str, int], daily: bool) -> Key[list[Score]]:
    return Key(f"{SCORES}/{_variant(game, options)}" + "/daily" * daily)


def game_key(slot: str) -> Key[GameHeader]:
    """The first saved game has the slot ""."""
    return Key(f"{GAMES}/{slot}".removesuffix("/"))


def moves_key(slot: str, page: int) -> Key[list[str]]:
    return Key(f"{MOVES}/{slot}/{page}" if slot else f"{MOVES}/{page}")
