"""The stored format: the type of each document, and the owner and key that it is filed under."""

import datetime
import json
import os
import re
from contextlib import suppress
from enum import Enum
from itertools import groupby
from typing import Annotated, Any, Generic, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from engine.cards import LAST_DEAL
from engine.errors import RecordError
from engine.games import game_named
from kiosk.settings.player import NAME_LENGTH, OWNER_LENGTH, Options, PlayerSettings
from kiosk.storage.ledger_schema import Collection, Count, LedgerRecord, Origin, Page, Series, Till

Seconds = Annotated[float, Meta(ge=0, lt=2**32)]
PlayedDeal = tuple[Count, str]  # its number, and its moves with commas between them
ID_PATTERN = r"^[0-9a-f]{12}\Z"
Period = tuple[datetime.date, datetime.date | None]  # its first day, and its last unless it goes on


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
    longest_streak: Count = 0  # it is 0 in a tally from before format 3; see `longest`
    seconds: Seconds = 0  # of all games together
    won_seconds: Seconds = 0  # of the wins alone
    clocked_wins: Count = 0  # how many wins that covers, as formats 1 and 2 kept no time

    @property
    def longest(self) -> int:
        """The longest streak, which for an older tally is the longest that it still shows."""
        runs = (len([*run]) for won, run in groupby(won for _, won in self.recent) if won)
        return max(self.longest_streak, self.streak, *runs)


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
    by: str | UnsetType = UNSET  # who earned it (see Visit.signature); unset in older rows
    timed: bool | UnsetType = UNSET  # it is False where `seconds` is no fair time


class RushScore(Struct, frozen=True):
    """The result of one Rush."""

    name: Annotated[str, Meta(max_length=NAME_LENGTH)]
    points: Count
    deals: Count
    wins: Count
    date: datetime.date
    by: str | UnsetType = UNSET  # who earned it, as in Score


class RushState(Struct, frozen=True):
    """The state of a Rush, apart from its clock and its present deal."""

    seed: Count  # of its deals
    turns: Annotated[int, Meta(ge=1, le=4)] = 1  # one for each player
    earlier: Annotated[list[RushScore], Meta(max_length=3)] = []  # the earlier players' results
    banked: Count = 0  # the points of the deals that are over
    deals: Count = 1  # how many have been begun
    wins: Count = 0
    pauses: Count = 0
    played: list[PlayedDeal] = []  # the deals that are over
    result: RushScore | None = None  # once it is over


class Stage(Enum):
    """How far a game has come in its life. kiosk/model/play/stages.py has the transitions."""

    FRESH = "fresh"  # it has not ended yet, and is in no statistics
    LEFT = "left"  # it is counted as played and not won, and may be resumed
    RESUMED = "resumed"  # it has been played on since it was left, and will be counted anew
    WON = "won"
    SHOWN = "shown"  # the machine has finished it, so it is counted as played and not won
    TIME_UP = "time-up"  # a Rush that is over


class Progress(Struct, frozen=True):
    """What is known about a game in progress beyond its record."""

    visit: str = ""  # the id of the visit that it was dealt to, or last resumed by
    stage: Stage = Stage.FRESH
    paid: bool = False
    seconds: Seconds = 0
    allowance: Seconds | None = None  # the limit on `seconds`
    timed: bool = True  # the clock has seen every move
    assisted: bool = False  # by advice or a cheat, which bars a high score
    day: datetime.date | None = None  # the day whose deal this is
    late: bool = False  # it was begun after that day
    rush: RushState | None = None
    followed: list[tuple[Count, Count]] = []  # ranges of moves: the player's, then the machine's
    ranked: Count | None = None  # its score when it was last offered to a table
    score: Score | None = None  # the row that it has earned in its visit
    audited: Count = 0  # how many of its seconds the audits have


class GameHeader(Struct, frozen=True):
    """A saved game, apart from its moves, which are in pages of their own."""

    start: dict[str, Any]  # a record with no moves
    made: Count
    undone: Count
    checksum: Count  # of the position after the moves made
    progress: Progress


class OperatorRecord(Struct, frozen=True):
    """What has been set in the service menu or by the fleet, and what the file has said."""

    menu: dict[str, dict[str, Any]] = {}  # by the table and key of the operator's file
    pin: tuple[str, str] | None = None  # salt and hash
    wrong_pins: Count = 0
    last_price: Annotated[int, Meta(ge=0, le=99)] = 0  # the file's last price above zero
    last_file: dict[str, Any] = {}  # the last one that had no mistake, where it is not the default
    priced: bool = False  # a file has had a price, and nothing has said per_game = 0 since
    public: bool = False  # a file has been public, and nothing has said public = false since
    menu_lost: bool = False  # an earlier store was lost, perhaps with a price and a PIN
    orders: dict[str, tuple[str, bool]] = {}  # by setting: last order's id, and if it is in force
    displaced: dict[str, Any] = {}  # by setting: the menu's value that an order has taken over from


class Rung(Struct, frozen=True):
    """Where a player stands in one game, for automatic grades."""

    level: Annotated[int, Meta(ge=0, le=2)] = 0  # easy, medium or hard
    run: int = 0  # wins in a row at that level, or losses if below zero


class Month(Struct, frozen=True):
    """The days of a month whose deals a player has won. Bit 1 is the first day."""

    won: Count = 0
    on_the_day: Count = 0


class Player(Struct, frozen=True):
    """The roster's entry for somebody who has kept their name."""

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    pin: tuple[str, str] | None = None  # salt and hash
    wrong_pins: Count = 0
    has_played: bool = False  # they have had a game, which is either finished or still waiting


class Roster(Struct, frozen=True):
    """The players by their ids, beginning with the latest to have signed in."""

    players: dict[str, Player] = {}


class VisitRecord(Struct, frozen=True):
    """Who is at the cabinet."""

    id: str
    player: str | None = None  # None for a guest
    interrupted: list[str] = []  # the visits just before this one that only a restart has ended


class ClockRecord(Struct, frozen=True):
    """The operator's correction of this board's clock, and the days on which it had no date."""

    seen: Annotated[int, Meta(ge=0, lt=2**37)] = 0  # a time of the last day that was believed
    lost: bool = False  # the date has been lost since then
    gaps: list[tuple[datetime.date, datetime.date]] = []  # the first and last day of earlier losses
    offset: Annotated[int, Meta(gt=-(10**10), lt=10**10)] = 0  # seconds to add to the clock
    boot: str = ""  # the run of the board in which that was set, if nothing else had set its clock


class Place(Struct, frozen=True):
    """What the game had from outside the store when it last ran, for an export to go by."""

    id: str = ""  # a second copy of the cabinet's id
    venue: str = ""
    time_zone: str = ""
    home: str = ""  # stands for the board and the folder; see identity.py
    origin: Origin = ""  # what the next series of meters is to say of its beginning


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


# The owners. Every other one is a player's id.
CABINET, GUEST, VISIT = "", "guest", "visit"
RESIDENTS = CABINET, GUEST, VISIT  # their documents are always there, and always in memory
ARCHIVE = "archive/"  # begins the owners of the ledger's older parts, which a start does not read
COLLECTIONS = f"{ARCHIVE}collections"

# The cabinet's documents. A plain string is a family: the first part of many keys.
AUDITS = Key[Till]("audits")
LEDGER = Key[LedgerRecord]("ledger")
OPERATOR = Key[OperatorRecord]("operator")
FAULTS = Key[FaultLog]("faults")
BEST_TODAY = Key[list[Score]]("best-today")  # the day's best result that missed each table
ROSTER = Key[Roster]("roster")
CURRENT_VISIT = Key[VisitRecord]("current-visit")
REGISTERED = Key[str]("registered")  # the name of the cabinet's owner
WITHDRAWN = Key[dict[str, list[Period]]]("withdrawn")  # when each game was not on offer
IS_NEW = Key[bool]("is-new")  # an image has yet to ask its owner the first questions
PLACE = Key[Place]("place")
CLOCK = Key[ClockRecord]("clock")
DEVICES = Key[object]("devices")  # its shape is hw.inputs.calibration's business
WINDOW = Key[tuple[int, int, int, int]]("window")  # its left, top, width and height on a desktop
SCORES, RUSH, RECORDS = "scores", "rush", "records"
SERIES, PAGES = "series", "pages"

# The documents of the ledger's archive.
VOLUME = Key[list[Page]]("volume")
COLLECTION = "collection"

# The documents of a player, the guest or a visit.
SETTINGS = Key[PlayerSettings]("settings")
LADDER = Key[dict[str, Rung]]("ladder")
TAUGHT = Key[list[str]]("taught")  # the games whose lesson has been given
RECENT_GAMES = Key[list[str]]("recent")  # the games that have been played, the latest first
DAYS_WON = Key[dict[str, Month]]("days")  # by year and month
MEDALS = Key[dict[str, dict[str, int]]]("medals")  # by game and grade, the deal that won each
ACCOUNT = Key[Player]("account")  # a copy of a player's entry, in case the roster is lost
LEFT_SETUP = Key[PlayerSettings]("left-setup")  # that of the guest whose games were left behind
STATISTICS, GAMES, MOVES, ADVISED = "statistics", "current", "moves", "advised"
BEFORE_LAST = "before-last"  # a game's statistics without its last deal, which may yet be won
_PERSONAL = SETTINGS, LADDER, TAUGHT, RECENT_GAMES, DAYS_WON, MEDALS, ACCOUNT, LEFT_SETUP
_PERSONAL_FAMILIES = STATISTICS, GAMES, MOVES, ADVISED, BEFORE_LAST

MOST_PLAYERS = 500


_VARIANT = r"\w+(?:/\w+=[^/]+)*"
_TYPES: dict[str, Any] = {
    SETTINGS: PlayerSettings,
    AUDITS: Till,
    LEDGER: LedgerRecord,
    rf"{SERIES}/\w+(?:/former)?": Series,
    rf"{PAGES}/\w+(?:/former)?": Page,
    VOLUME: list[Page],
    rf"{COLLECTION}/\w+": Collection,
    OPERATOR: OperatorRecord,
    FAULTS: FaultLog,
    IS_NEW: bool,
    DEVICES: Any,
    WINDOW: tuple[int, int, int, int],
    CURRENT_VISIT: VisitRecord,
    REGISTERED: Annotated[str, Meta(max_length=OWNER_LENGTH)],
    WITHDRAWN: dict[str, list[Period]],
    ACCOUNT: Player,
    LEFT_SETUP: PlayerSettings,
    rf"{ADVISED}/\w+": list[Count],
    rf"{BEFORE_LAST}/\w+": Tally,
    LADDER: dict[str, Rung],
    TAUGHT: list[str],
    RECENT_GAMES: list[str],
    BEST_TODAY: list[Score],
    DAYS_WON: dict[str, Month],
    MEDALS: dict[str, dict[str, Count]],
    ROSTER: Roster,
    CLOCK: ClockRecord,
    PLACE: Place,
    rf"{RECORDS}/\w+": list[PlayedDeal],
    rf"{RUSH}/\w+": list[RushScore],
    f"{STATISTICS}/{_VARIANT}": Tally,
    f"{SCORES}/{_VARIANT}(?:/daily)?": list[Score],
    rf"{GAMES}(?:/\w+)?": GameHeader,
    rf"{MOVES}(?:/\w+)?/\d+": list[str],
}
_KEYS = re.compile("|".join(f"({pattern})" for pattern in _TYPES))


def type_of(key: str) -> Any:
    """Return the type of a key's document, or None for a kind that a later release has added."""
    match = _KEYS.fullmatch(key)
    return [*_TYPES.values()][match.lastindex - 1] if match and match.lastindex else None


def is_personal(key: str) -> bool:
    """Return whether a key is one that a player, the guest or a visit has, and not the cabinet."""
    return key.partition("/")[0] in (*_PERSONAL, *_PERSONAL_FAMILIES)


def _variant(game: str, options: Options | dict[str, int]) -> str:
    """Return the part of a key that names a game and its options, such as `klondike/draw=1`.

    A game that this release does not know is taken as it is written.
    """
    with suppress(RecordError):
        known = game_named(game, options)
        game, options = known.name, known.variant
    return "/".join([game, *(f"{key}={json.dumps(value)}" for key, value in options.items())])


def tally_key(game: str, options: Options | dict[str, int]) -> Key[Tally]:
    return Key(f"{STATISTICS}/{_variant(game, options)}")


def scores_key(game: str, options: Options | dict[str, int], daily: bool) -> Key[list[Score]]:
    return Key(f"{SCORES}/{_variant(game, options)}" + "/daily" * daily)


def game_key(slot: str) -> Key[GameHeader]:
    """Return the key of a saved game. The game that is on the table has the empty slot."""
    return Key(f"{GAMES}/{slot}".removesuffix("/"))


def moves_key(slot: str, page: int) -> Key[list[str]]:
    return Key(f"{MOVES}/{slot}/{page}" if slot else f"{MOVES}/{page}")


def rush_key(game: str) -> Key[list[RushScore]]:
    return Key(f"{RUSH}/{game}")


def advised_key(game: str) -> Key[list[int]]:
    return Key(f"{ADVISED}/{game}")


def before_last_key(game: str) -> Key[Tally]:
    return Key(f"{BEFORE_LAST}/{game}")


def series_key(series: Series) -> Key[Series]:
    return Key(f"{SERIES}/{series.id}" + "/former" * series.former)


def page_key(page: Page) -> Key[Page]:
    return Key(f"{PAGES}/{page.id}" + "/former" * page.former)


def collection_key(collection: Collection) -> Key[Collection]:
    return Key(f"{COLLECTION}/{collection.id}")


def new_id() -> str:
    """Draw an id, such as a player's, which no import or reset can make somebody else's."""
    return os.urandom(8).hex()
