"""Each page of help in the player's language. That of a game file follows from its rules."""

from engine import sentences
from engine.described import DescribedGame
from engine.games import game_named
from engine.rules import Rules
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.help.topics import Paragraph, Topic, topics
from kiosk.screens.shared.catalogue import about
from kiosk.screens.table.layouts import title_of

_EXAMPLES = {  # by `build`: a picture in the form of a help file's, and its caption
    "alternate": ("7H → TC,9D,8S", N_("Down, with red and black in turn.")),
    "colour": ("7H → TD,9H,8D", N_("Down, in the same colour.")),
    "suit": ("7H → TH,9H,8H", N_("Down, in the same suit.")),
    "rank": ("7H → TC,9S,8D", N_("Down, in any suit.")),
    "none": ("3H → AH,2H", N_("Up, in the same suit.")),
}
_TITLE_ROOM = 400  # pixels of the heading, which also numbers the pages
_HOLE = "7H → 8S", N_("One rank up or down, in any suit.")


def _figures(rules: Rules, _: Translator) -> list[str]:
    """Return the facts of the deal, each as a name and a number."""
    passes = str(rules.passes or _("No limit")) if rules.has_waste else ""
    facts = {
        _("Packs"): rules.packs,
        _("Columns"): len(rules.columns),
        _("Face-down cards"): sum(rules.hidden),
        _("Reserve"): sum(rules.reserve),
        _("Cells"): rules.cells,
        _("Stock"): rules.stock_size,
        _("Cards turned"): rules.draw if rules.stock_size and rules.stock == "waste" else 0,
        _("Stock passes"): passes,
    }
    return [_("{}: {}").format(name, figure) for name, figure in facts.items() if figure]


def _rules_page(game: DescribedGame, _: Translator) -> Topic:
    """Return a game's page, already translated."""
    rules, facts = game.rules, about(game.name)
    body = [Paragraph(_(facts.goal), False), Paragraph(_("Rules"), True)]
    body += [Paragraph(" ".join(map(_, each)), False) for each in sentences.how_to_play(rules)]
    body += Paragraph(_("Layout"), True), Paragraph(" • ".join(_figures(rules, _)), False)
    if advice := [" ".join(each.split()) for each in facts.strategy.split("\n\n") if each.strip()]:
        body += [Paragraph(_("Strategy"), True), *(Paragraph(_(each), False) for each in advice)]
    picture, caption = _HOLE if rules.home == "hole" else _EXAMPLES[rules.build]
    return Topic(title_of(game.name, _, _TITLE_ROOM), body, "table controls", picture, _(caption))


def page_on(name: str, _: Translator) -> Topic:
    """Return the translated page on a topic or a game."""
    if name in topics():
        return topics()[name].translated(_)
    game = game_named(name)
    assert isinstance(game, DescribedGame)
    return _rules_page(game, _)
