"""The mistakes that the operator's file can have, and the result of reading the file."""

from enum import Enum, Flag, auto
from pathlib import Path

from msgspec import Struct

from kiosk.settings.operator import Config, Flags


class Cause(Enum):
    """A kind of mistake. Each value is the English message, whose blanks a `Mistake` fills."""

    MISSING = "No such file: {}"
    UNREADABLE = "it cannot be read: {}"
    TOO_LONG = "it is longer than {} characters"
    NOT_TEXT = "it is not TOML; save it as plain text in UTF-8"
    NOT_TOML = "{}. Until that is mended, none of this file is used"
    PRICE_GONE = "it has lost its price, so the last one stands; for free play, write per_game = 0"
    PUBLIC_GONE = "it has lost public = true, which stands; to end that, write public = false"
    TOO_DEEP = "the line has more than {} dots"
    TWICE = "it is given twice"
    PIN_TWICE = "that pin is wired to {} already"
    NO_SUCH_KEY = "no such key"
    MISSPELT_KEY = "no such key; the nearest is {}"
    WRONG_TABLE = "it belongs under [{}]"
    NOT_A_TABLE = "it must be a table"
    NEEDS_KEY = "it is left out, as it needs {}"
    BAD_LETTER = "a letter in it cannot be read; save the file as UTF-8"
    NOT_A_CHOICE = "the nearest right value is {}, of {}"
    NOT_ONE_OF = "it must be one of {}"
    NOT_TRUE_OR_FALSE = "it must be true or false"
    NOT_A_WHOLE_NUMBER = "it must be a whole number from {} to {}"
    NOT_A_NUMBER = "it must be a number from {} to {}"
    NOT_A_PIN = "it must be {} to {} digits, in quotes"
    NOT_QUOTED = "it must be in straight double quotes"
    TOO_MANY_LETTERS = "it must be {} letters at most"
    NOT_HOURS = 'it must be like "Mon-Fri 17:00-19:00", or "23:00-01:00" for every day'
    NOT_A_CURRENCY = 'it must be three letters, such as "GBP"'
    NOT_A_COUNTRY = 'it must be two letters, such as "GB"'
    NOT_A_PASSPHRASE = "it must be 8 to 63 characters, in quotes"
    NOT_A_ZONE = 'it must be a time zone, such as "Europe/London"'
    NOT_A_BROKER = 'it must be like "mqtts://broker.example:8883", with no user or password in it'
    NOT_AN_ADDRESS = "it must begin with https:// or http://, and have no spaces"
    NOT_A_LEVEL = "it must be a name in quotes, with no /, + or #"
    NOT_NUMBERS = "it must be whole numbers in pairs, such as {}, with money in minor units"
    NOT_MINOR_UNITS = "money is written in minor units, such as 100 for 1.00"
    TOO_CHEAP = "one coin would buy far too many games; money is written in minor units"
    TOO_DEAR = "a credit would take far too many coins; money is written in minor units"
    DEARER_BUYS_LESS = "more money would buy fewer credits"
    INCOMPLETE = "coins of several values need {} too"
    BAD_VALUE = "it is not a value that this key takes"


class Mistake(Struct, frozen=True):
    """One mistake in the file. A mistake never quotes a value, because that could be the PIN."""

    cause: Cause
    blanks: tuple[object, ...] = ()
    line: int = 0  # from 1; 0 for the whole file
    key: str = ""

    def __str__(self) -> str:
        place = f"line {self.line}" + f" ({self.key})" * bool(self.key) + ": "
        return place * bool(self.line) + self.cause.value.format(*self.blanks)


class Doubt(Flag):
    """The protective settings that a mistake may have hidden, leaving the cabinet unguarded."""

    NONE = 0
    PUBLIC = auto()
    PRICE = auto()
    PIN = auto()
    ALL = PUBLIC | PRICE | PIN


class OperatorFile(Struct, frozen=True):
    """The result of reading the operator's file. The defaults stand for having no file."""

    config: Config = Config()
    mistakes: tuple[Mistake, ...] = ()
    doubts: Doubt = Doubt.NONE
    given: bool = False  # a file was named, whether or not it could be used
    usable: bool = True  # it is TOML, so `config` has whatever was right in it
    stated: frozenset[str] = frozenset()  # the keys with valid values, such as coins.per_game
    refused: frozenset[str] = frozenset()  # the keys with mistakes
    flags: Flags = Flags()
    path: Path | None = None

    @property
    def states_price(self) -> bool:
        """Whether the file gives a price beyond doubt, even if that is 0."""
        return "coins.per_game" in self.stated and Doubt.PRICE not in self.doubts
