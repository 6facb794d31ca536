"""The tables of the operator's file that are about the cabinet's business, not its parts."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from engine.games import GAMES
from kiosk.storage.documents import Settings

VENUE_LENGTH = 28
PIN_LENGTH = 4, 8
PIN_PATTERN = r"^[0-9]{4,8}\Z"
PUBLIC_IDLE = 60

_Seconds = Annotated[float, Meta(ge=0, le=30 * 86400)]
if TYPE_CHECKING:
    _GameName = str
else:
    _GameName = Literal[*(game.name for game in GAMES)]


class Cabinet(Struct, frozen=True):
    public: bool = False
    attract_after: _Seconds | None = None  # None is PUBLIC_IDLE if public, else never
    attract_sound: bool = False
    dark_after: _Seconds = 1800  # of attract mode; 0 is never
    keep_game: _Seconds = 0  # how long into attract mode an unfinished game is kept; 0 is for ever
    volume: Annotated[int, Meta(ge=0, le=9)] = 9
    venue: Annotated[str, Meta(max_length=VENUE_LENGTH)] = ""
    games: tuple[_GameName, ...] = ()  # none is all
    first_game: _GameName | None = None
    undo: bool = True
    hints: bool = True
    cheat: bool = True
    setup: Settings = Settings()  # for each new player if public, else until one changes it

    @property
    def attract_delay(self) -> float:
        return PUBLIC_IDLE * self.public if self.attract_after is None else self.attract_after


class Coins(Struct, frozen=True):
    per_game: Annotated[int, Meta(ge=0, le=99)] = 0
    pulses: Annotated[int, Meta(ge=1, le=99)] = 1
    minutes: Annotated[int, Meta(ge=0, le=999)] = 0  # that a credit buys; 0 is no limit


class Service(Struct, frozen=True):
    pin: Annotated[str, Meta(pattern=PIN_PATTERN)] | None = None
