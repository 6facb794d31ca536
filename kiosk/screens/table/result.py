"""The words for a finished game's result: its figures, its place, and what the next place needs."""

from collections.abc import Iterator

from engine.game import Game
from kiosk.i18n.translator import Translator
from kiosk.model.play import deal_lists
from kiosk.model.play.session import Session
from kiosk.screens.shared.wording import grade_name, move_count
from kiosk.settings.player import PlayerSettings
from kiosk.ui.formats import duration


def result_lines(session: Session, settings: PlayerSettings, _: Translator) -> list[str]:
    """Return the lines that follow a finished game's main figure."""
    figures = [move_count(len(session.play.moves), _)]
    if settings.time_counter and session.status == "won":
        figures.append(_("Time {}").format(duration(session.seconds)))
    ranks = session.status == "won" or session.game.scored
    return [" • ".join(figures), *(_standing(session, _) if ranks else ())]


def next_deal(game: Game, grade: str, _: Translator) -> list[str]:
    """Return the line that gives the grade of the next deal, or none if it will have no grade."""
    is_graded = grade != "any" and deal_lists.has_grades(game)
    return [_("Next deal: {}").format(grade_name(grade, _))] if is_graded else []


def _standing(session: Session, _: Translator) -> Iterator[str]:
    """Yield the lines about the game's high score place, and the result to beat next."""
    if session.progress.assisted:  # any row is then that of an earlier ending, before the help
        yield _("Hints bar a high score.")
        return
    if (place := session.place) and (row := session.score):
        yield " • ".join(filter(None, [_("High score: place {}").format(place), row.name]))
    if not (target := session.target):
        return
    if target.seconds is None:
        yield _("For place {}, beat {}").format(target.place, target.score)
    elif target.score is None:
        yield _("For place {}, beat {}").format(target.place, duration(target.seconds))
    else:
        yield _("For place {}, win in under {}").format(target.place, duration(target.seconds))
