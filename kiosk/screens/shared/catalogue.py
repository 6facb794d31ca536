"""What a player is told about each game before playing it. None of this needs a table or pygame."""

from functools import lru_cache

from msgspec.structs import replace

from engine.described import DescribedGame
from engine.game import Game
from engine.games import CODED, kind_named
from engine.rules import About, Difficulty, Family
from kiosk.i18n.translator import N_

FAVOURITES = "klondike", "spider", "freecell", "pyramid", "tripeaks"
FAMILIES: dict[Family, tuple[str, str]] = {  # each one's name, and what its games have in common
    "klondike": (N_("Like Klondike"), N_("Uncover the hidden cards, and build up the suits.")),
    "spider": (N_("Like Spider"), N_("Put whole suits together in the columns.")),
    "freecell": (
        N_("Like FreeCell"),
        N_("Every card is in sight, and there are cells to park in."),
    ),
    "golf": (N_("Golf"), N_("Quick games: one rank up or down.")),
    "open": (N_("Open cards"), N_("Every card is in sight, so you can plan it all.")),
    "sums": (N_("Sums"), N_("Games of adding up.")),
    "double": (N_("Two packs"), N_("Long games, with two packs.")),
    "puzzle": (N_("Puzzles"), N_("Move the cards into order.")),
    "own": (N_("House games"), N_("The games that this cabinet's owner has added.")),
}


def _first(title: str, goal: str, family: Family, minutes: int, difficulty: Difficulty) -> About:
    return About(title, goal=goal, family=family, minutes=minutes, difficulty=difficulty)


_CELLS = N_("Build each suit up from its ace, with four cells to park cards in.")
_FIRST_GAMES = {
    "pyramid": _first(
        N_("Pyramid"),
        N_("Take kings, and pairs that total 13, until no card is left."),
        "sums",
        4,
        "easy",
    ),
    "astra": _first(
        N_("Astra"), N_("Clear the columns onto the waste, one rank up or down."), "golf", 3, "easy"
    ),
    "scrooge": _first(
        N_("Scrooge"),
        N_("Build each suit up from its ace. Deal Now keeps the order."),
        "open",
        8,
        "medium",
    ),
    "tidyup": _first(
        N_("TidyUp"),
        N_("Fill the gaps until each row runs ace, 7, 8 and on to the king, in suit."),
        "puzzle",
        6,
        "medium",
    ),
    "elfer": _first(
        N_("Elfer"),
        N_("Take pairs that total 11, or jack, queen and king. Empty the stock."),
        "sums",
        2,
        "easy",
    ),
    "shift": _first(
        N_("Shift"), N_("Slide the cards into order, from ace to king."), "puzzle", 5, "medium"
    ),
    "towers": _first(N_("Towers"), _CELLS, "freecell", 10, "hard"),
    "kingnace": _first(
        N_("King'n'Ace"),
        N_("Build each suit up from its ace, and down from its king."),
        "double",
        15,
        "hard",
    ),
    "calculation": _first(
        N_("Calculation"),
        N_("Count up to four kings, in steps of 1, 2, 3 and 4."),
        "sums",
        10,
        "hard",
    ),
    "klondike": _first(
        N_("Klondike"),
        N_("Uncover every card, and build each suit up from its ace."),
        "klondike",
        10,
        "medium",
    ),
    "freecell": _first(N_("FreeCell"), _CELLS, "freecell", 8, "medium"),
    "tripeaks": _first(
        N_("TriPeaks"),
        N_("Clear the peaks onto the waste, one rank up or down."),
        "golf",
        2,
        "easy",
    ),
    "spider": _first(
        N_("Spider"),
        N_("Build each suit down from king to ace, and it flies off."),
        "spider",
        15,
        "medium",
    ),
}
ALSO_CALLED = {
    "astra": N_("Golf"),
    "scrooge": N_("Cruel"),
    "tidyup": N_("Gaps"),
    "elfer": N_("Elevens"),
    "shift": N_("Sliding"),
    "towers": N_("Seahaven"),
    "klondike": N_("Solitaire"),
}
_GOALS = {
    "suits": N_("Build each suit down from king to ace, and it flies off."),
    "hole": N_("Clear every card into the hole, one rank up or down."),
}
_BUILD_UP = N_("Bring every card to the foundations.")


def about(name: str) -> About:
    """Return a game's title, goal and family, in English, with defaults for what a file omits."""
    return _FIRST_GAMES[name] if name in CODED else _of_file(kind_named(name))


@lru_cache(maxsize=512)
def _of_file(kind: type[Game]) -> About:
    assert issubclass(kind, DescribedGame)
    given, is_shipped = kind.about, not kind().variant
    title, goal = " ".join(given.title.split()) or kind.name, " ".join(given.goal.split())
    goal = goal or _GOALS.get(kind.rules.home, _BUILD_UP)
    return replace(given, title=title, goal=goal, family=given.family if is_shipped else "own")
