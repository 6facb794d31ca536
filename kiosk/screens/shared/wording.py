"""Translated text for the model's cards, faults and figures, which several screens show."""

from engine.cards import SUITS, Card, rank, suit
from engine.game import Game
from kiosk.i18n.translator import Translator
from kiosk.model.machine.faults import Fault, FaultKind
from kiosk.model.scores.statistics import Tally
from kiosk.settings.mistakes import Mistake
from kiosk.ui.formats import NOTHING, duration, percent


def rank_name(number: int, _: Translator) -> str:
    return {1: _("Ace"), 11: _("Jack"), 12: _("Queen"), 13: _("King")}.get(number, str(number))


def card_name(card: Card, _: Translator) -> str:
    suits = _("clubs"), _("diamonds"), _("hearts"), _("spades")
    return _("{rank} of {suit}").format(
        rank=rank_name(rank(card), _), suit=suits[SUITS.index(suit(card))]
    )


def grade_name(grade: str, _: Translator) -> str:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}[grade]


def credit_count(credits: int, _: Translator) -> str:
    return _.ngettext("Credits {}", "Credits {}", credits).format(credits)


def streak_words(days: int, _: Translator) -> str:
    return _.ngettext("{} day in a row", "{} days in a row", days).format(days)


def move_count(moves: int, _: Translator) -> str:
    return _.ngettext("Moves {}", "Moves {}", moves).format(moves)


def fault_words(fault: Fault, _: Translator) -> str:
    """Return the translated sentence that describes a fault."""
    detail = _mistake_words(fault.mistake, _) if fault.mistake else fault.detail
    return logged_fault_words(fault.kind.value, detail, _)


def _mistake_words(mistake: Mistake, _: Translator) -> str:
    """Describe a mistake in the operator's file, with its line and key where they are known."""
    cause = _(mistake.cause.value).format(*mistake.blanks)
    place = _("line {line} ({key}): {cause}") if mistake.key else _("line {line}: {cause}")
    return place.format(line=mistake.line, key=mistake.key, cause=cause) if mistake.line else cause


def logged_fault_words(text: str, detail: str, _: Translator) -> str:
    """Return the translated sentence for a fault, given the English text and detail of its log."""
    return _(detail) if text == FaultKind.BOOT_NOTICE.value else _(text).format(detail)


def tally_lines(
    game: Game, tally: Tally, _: Translator, timed: bool = False
) -> list[tuple[str, str]]:
    """Return the name and the value of each figure in a game's statistics."""
    lines = [
        (_("Played"), str(tally.played)),
        (_("Won"), str(tally.won)),
        (_("Win rate"), percent(tally.won / tally.played, _) if tally.played else NOTHING),
        (_("In a row"), str(tally.streak)),
    ]
    if timed:
        wins = tally.clocked_wins
        lines += [
            (_("Most in a row"), str(tally.longest)),
            (_("Best time"), duration(tally.best_seconds)),
            (_("Average time"), duration(tally.won_seconds / wins if wins else None)),
            (_("Total time"), duration(tally.seconds or None)),
        ]
    if game.scored:
        average = f"{tally.points / tally.played:.0f}" if tally.played else NOTHING
        lines.append((_("Average score"), average))
    return lines
