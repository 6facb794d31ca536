"""Words and numbers that several screens show."""

from datetime import date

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


def short_date(when: date) -> str:
    year, month, day = when.isoformat().split("-")
    return _("{year}-{month}-{day}").format(year=year, month=month, day=day)


def tally_lines(tally: Tally, timed: bool = False) -> list[tuple[str, str]]:
    lines = [
        (_("Played"), str(tally.played)),
        (_("Won"), str(tally.won)),
        (_("Win rate"), f"{tally.won / tally.played:.0%}" if tally.played else NOTHING),
        (_("Streak"), str(tally.streak)),
    ]
    if timed:
        lines.append((_("Best time"), duration(tally.best_seconds)))
    if tally.rules().scored:
        average = f"{tally.points / tally.played:.0f}" if tally.played else NOTHING
        lines.append((_("Average score"), average))
    return lines
