"""The inbox: one file that `cabinet link` writes, and the game reads.

The link has the network and the game has the store, and neither gets what the other has.
"""

from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from kiosk.settings.operator import VENUE_LENGTH
from kiosk.storage.files import write_whole
from kiosk.storage.schema import Score

FOLDER = "link"  # in the data folder
_FILE, _LONGEST = "inbox.json", 2**21


class LinkState(Enum):
    """The state of the fleet's link. The value is the English wording, with `{}` for a detail."""

    STOPPED = "The link is not running."
    CONNECTING = "Connecting."
    CONNECTED = "Connected."
    UNKNOWN_HOST = "The broker's name cannot be found. Check the network."
    UNREACHABLE = "The broker cannot be reached: {}."
    BAD_CERTIFICATE = "The broker's certificate is refused: {}."
    NO_CA = "The certificate that ca names cannot be read: {}."
    BAD_LOGIN = "The broker refuses the user or the password."
    NOT_ALLOWED = "The broker does not let this account write there."
    LOST = "The connection was lost."


class FleetScore(Score, frozen=True):
    """A high score of any cabinet. A Rush's `score` is its points, and `deal` its first deal."""

    rush: bool = False
    id: str = ""
    cabinet: str = ""
    venue: Annotated[str, Meta(max_length=VENUE_LENGTH)] = ""

    def __hash__(self) -> int:
        return hash(self.id)


class Order(Struct, frozen=True):
    """A setting from the fleet's operator, or the withdrawal of one."""

    id: Annotated[str, Meta(max_length=40)]
    key: str  # such as coins.per_game
    value: Any
    withdrawn: bool = False


class Inbox(Struct, frozen=True):
    """All that the link hands to the game: its own state, and the fleet's scores and orders."""

    state: LinkState = LinkState.STOPPED
    detail: str = ""
    scores: dict[str, FleetScore] = {}  # by topic; each has been checked by replaying it
    standing_orders: dict[str, Order] = {}  # by topic, in the order in which they came
    overtaken: str = ""  # a series of which the broker has a higher reading than the store
    deleted: list[str] = []  # ids of scores, the latest last


def inbox_path(folder: Path) -> Path:
    return folder / FOLDER / _FILE


def read_inbox(folder: Path) -> Inbox:
    """Return the inbox, or an empty one if its file is missing or damaged.

    Nothing is lost in that case, since the broker sends it all again.
    """
    with suppress(OSError, ValueError, RecursionError), inbox_path(folder).open("rb") as file:
        return msgspec.json.decode(file.read(_LONGEST), type=Inbox)
    return Inbox()


def write_inbox(folder: Path, inbox: Inbox) -> None:
    write_whole(inbox_path(folder), msgspec.json.encode(inbox))
