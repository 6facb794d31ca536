"""The mistakes that the operator's file can have, and the result of reading the file."""

from enum import Enum, Flag, auto

from msgspec import Struct

from kiosk.settings.operator import Config


class Cause(Enum):
    """A kind of mistake. Each value is the English message, whose blanks a `Mistake` fills."""

    MISSING = "No such file: {}"
    UNREADABLE = "it cannot be read: {}"
    TOO_LONG = "it is longer than {} characters"
    NOT_TEXT = "it is not TOML; save it as plain text in UTF-8"
    EMPTY = "it is empty, though it had a price; for free play, write per_game = 0"
    BAD_LINE = "the line is not of the form key = value"
    BAD_HEADING = "the heading is not of the form [table], so its table is left out"
    TOO_DEEP = "the line has more than {} dots"
    TWICE = "it is given twice"
    TABLE_TWICE = "the table is given twice, and the second is left out"
    NO_SUCH_KEY = "no such key"
    MISSPELT_KEY = "no such key; the nearest is {}"
    WRONG_TABLE = "it belongs under [{}]"
    NOT_A_TABLE = "it must be a table"
    NEEDS_KEY = "it is left out, as it needs {}"
    BAD_LETTER = "a letter in it cannot be read; save the file as UTF-8"
    NOT_A_CHOICE = "the nearest right value is {}, of {}"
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
    states_price: bool = False  # the file gives a price, even if that is 0
    coin_keys: frozenset[str] = frozenset()  # the keys of [coins] that have valid values
    empty: bool = False  # the file is blank, as it is after a failed save
