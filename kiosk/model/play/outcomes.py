"""What a request for a game can come to. The screen that asked decides what to show."""

from msgspec import Struct

from kiosk.model.play.advice.search import DealSearch
from kiosk.model.play.session import Session


class Started(Struct, frozen=True):
    """The game is paid for, saved, and on the table."""

    session: Session


class NeedsCredits(Struct, frozen=True):
    """Nothing has changed, as the machine has fewer credits than this."""

    credits: int


class NeedsConfirmation(Struct, frozen=True):
    """Nothing has changed, as an unfinished game would be lost. Ask, and request it again."""

    game: str  # the unfinished one
    price: int
    also: str | None = None  # a second one, if a Rush and a deal that waits would both be lost


class NeedsSearch(Struct, frozen=True):
    """Nothing has changed, as there is no list of such deals. Request the one that this finds."""

    search: DealSearch


class NotOffered(Struct, frozen=True):
    """Nothing has changed, as the operator has withdrawn that game."""


class OutOfOrder(Struct, frozen=True):
    """Nothing has changed, as a fault hides the price."""


class Closed(Struct, frozen=True):
    """Nothing has changed, as it is outside the opening hours."""


class TurnIsOver(Struct, frozen=True):
    """Nothing has changed, as this visit in free play has had its minutes."""


_Needs = NeedsCredits | NeedsConfirmation | NeedsSearch
Outcome = Started | _Needs | NotOffered | OutOfOrder | Closed | TurnIsOver
