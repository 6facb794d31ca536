"""The words for a finished game's result: its figures, its place, and what the next place needs."""

from collections.abc import Iterator

from kiosk.i18n.translator import Translator
from kiosk.model.play.session import Session
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.wording import move_count
from kiosk.screens.table.figure import Figure
from kiosk.ui.formats import duration


def result_lines(session: Session, setup: PlayerSetup, _: Translator) -> list[str]:
    """Return the lines that sum up a finished game."""
    figures, settings = [move_count(len(session.play.moves), _)], setup.settings
    if settings.time_counter and session.status == "won":
        figures.append(_("Time {}").format(duration(session.seconds)))
    ranks = session.status == "won" or session.game.scored
    points = Figure(session.play, setup, _).words()
    return [points, " • ".join(figures), *(_standing(session, _) if ranks else ())]


def _standing(session: Session, _: Translator) -> Iterator[str]:
    """Yield the lines about the game's high score place, and the result to beat next."""
    if (place := session.place) and (row := session.score):
        yield _("High score: place {}").format(place)
        yield from filter(None, [row.name])
    elif session.progress.assisted:
        yield _("Help bars a high score.")
        return
    if not (target := session.target):
        return
    if target.seconds is None:
        yield _("For place {}, beat {}").format(target.place, target.score)
    elif target.score is None:
        yield _("For place {}, beat {}").format(target.place, duration(target.seconds))
    else:
        yield _("For place {}, win in under {}").format(target.place, duration(target.seconds))
