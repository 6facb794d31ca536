"""Words and numbers that several screens show."""

from engine.cards import SUITS, Card, rank, suit
from kiosk.language import _
from kiosk.storage.documents import Tally

RANK_SIGNS = "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"
NOTHING = "-"


def card_name(card: Card) -> str:
    courts = {1: _("Ace"), 11: _("Jack"), 12: _("Queen"), 13: _("King")}
    suits = _("clubs"), _("diamonds"), _("hearts"), _("spades")
    return _("{rank} of {suit}").format(
        rank=courts.get(rank(card), rank(card)), suit=suits[SUITS.index(suit(card))]
    )


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def win_rate(tally: Tally) -> str:
    return f"{tally.won / tally.played:.0%}" if tally.played else NOTHING


def average_score(tally: Tally) -> str:
    return f"{tally.points / tally.played:.0f}" if tally.played else NOTHING


def tally_lines(tally: Tally) -> list[tuple[str, str]]:
    return [
        (_("Played"), str(tally.played)),
        (_("Won"), str(tally.won)),
        (_("Win rate"), win_rate(tally)),
        (_("Streak"), str(tally.streak)),
        (_("Average score"), average_score(tally)),
    ]
