"""The stored format: the type of each document, and the key that it is filed under."""

import datetime
import json
import os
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
PlayedDeal = tuple[Count, str]  # its number, and its moves with commas between them
ID_PATTERN = r"^[0-9a-f]{12}\Z"
Meters = dict[str, Count]  # such as `coins`, or `plays/klondike`; one that is absent is zero


class Tally(Struct, frozen=True):
    """The statistics of one game with one set of options."""

    game: str
    options: Options
    played: Count = 0
    won: Count = 0
    streak: Count = 0
    best_seconds: Seconds | None = None
    points: Count = 0  # Pyramid's scores, of all games together
    recent: list[tuple[Count, bool]] = []  # the last games' points, and whether each was won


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


class RushScore(Struct, frozen=True):
    """The result of one Rush."""

    name: Annotated[str, Meta(max_length=NAME_LENGTH)]
    points: Count
    deals: Count
    wins: Count
    date: datetime.date


class RushState(Struct, frozen=True):
    """A Rush, but for its clock and its present deal."""

    seed: Count  # of its deals
    turns: Annotated[int, Meta(ge=1, le=4)] = 1  # one for each player
    earlier: Annotated[list[RushScore], Meta(max_length=3)] = []  # those of the players before
    banked: Count = 0  # the points of the deals that are over
    deals: Count = 1  # begun
    wins: Count = 0
    pauses: Count = 0
    played: list[PlayedDeal] = []  # the deals that are over
    result: RushScore | None = None  # once it is over


class Progress(Struct):
    """What a record does not say about a game in progress."""

    seconds: Seconds = 0
    timed: bool = True  # the clock has seen every move
    assisted: bool = False
    daily: datetime.date | None = None  # the day in whose table it ranks
    day: datetime.date | None = None  # the day whose deal this is
    late: bool = False  # it was begun after that day
    rush: RushState | None = None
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
    purse: Count = 0  # the money that has come since a credit was last spent, or was left then
    purse_credits: Count = 0  # what it has bought so far
    currency: Annotated[str, Meta(pattern=r"^([A-Z]{3})?\Z")] = ""  # of the meter `money`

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
    last_money: dict[str, dict[str, Count]] = {}  # and its values, trains and tiers
    menu_lost: bool = False  # an earlier store was lost, perhaps with a price and a PIN
    clock_offset: Annotated[int, Meta(gt=-(10**10), lt=10**10)] = 0
    set_at: dict[str, float] = {}  # when the menu last set or unset each key that a fleet may set
    orders: dict[str, tuple[str, bool]] = {}  # by key: the last one's id, and if it is in force


class Rung(Struct, frozen=True):
    """Where a player stands in one game, for automatic grades."""

    level: Annotated[int, Meta(ge=0, le=2)] = 0  # easy, medium or hard
    run: int = 0  # wins in a row at that level, or losses if below zero


class Month(Struct, frozen=True):
    """The days of a month whose deals a player has won. Bit 1 is the first day."""

    won: Count = 0
    on_the_day: Count = 0


class Player(Struct, frozen=True):
    """One who has kept their name."""

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    pin: tuple[str, str] | None = None  # salt and hash
    wrong_pins: Count = 0


class Roster(Struct, frozen=True):
    """The players by their ids, and who is signed in."""

    players: dict[str, Player] = {}
    present: str | None = None


class ClockRecord(Struct, frozen=True):
    """What is needed to tell that the board has lost the date."""

    seen: Annotated[int, Meta(ge=0, lt=2**37)] = 0  # the latest time that was believed
    lost: bool = False  # it has been lost since then
    gaps: list[tuple[datetime.date, datetime.date]] = []  # the first and last day of earlier losses


class Place(Struct, frozen=True):
    """What the game had from outside the store when it last ran, for an export to go by."""

    id: str = ""  # a second copy
    venue: str = ""
    time_zone: str = ""


class LoggedFault(Struct, frozen=True):
    """A fault, and when it last came. Its text is English, with `{}` for the detail."""

    text: Annotated[str, Meta(pattern=r"^[^{}]*(\{\}[^{}]*)?\Z")]
    detail: str
    time: datetime.datetime


class FaultLog(Struct, frozen=True):
    """The latest faults, and the coin switches that were last seen closed."""

    recent: list[LoggedFault] = []  # the latest first
    holding: list[str] = []  # what is wrong now, in English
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
DAYS_WON = Key[dict[str, Month]]("days")  # by year and month
ROSTER = Key[Roster]("roster")
PLACE = Key[Place]("place")
CLOCK = Key[ClockRecord]("clock")
DEVICES = Key[object]("devices")  # it is hw.inputs.calibration's
STATISTICS, SCORES, GAMES, MOVES = "statistics", "scores", "current", "moves"  # families of keys
RUSH, PACKS, RECORDS = "rush", "player", "records"
GUEST = "guest"  # in place of a player's id
MOST_PLAYERS = 500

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
    DAYS_WON: dict[str, Month],
    ROSTER: Roster,
    CLOCK: ClockRecord,
    PLACE: Place,
    rf"{RECORDS}/\w+": list[PlayedDeal],
    rf"{RUSH}/\w+": list[RushScore],
    rf"{PACKS}/\w+": str,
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


def rush_key(game: str) -> Key[list[RushScore]]:
    return Key(f"{RUSH}/{game}")


def pack_key(player: str) -> Key[str]:
    return Key(f"{PACKS}/{player}")


def new_player_id() -> str:
    """By chance, so that no pack from before an import or a reset can pass for theirs."""
    return os.urandom(8).hex()
