"""The sentences in which the rules of a game file are put to a player.

There is one for each value of each key, so each is translated once and serves every game.
"""

from engine.game import rule
from engine.rules import Rules

_BUILD = {
    "alternate": rule("Columns build down in alternating colours."),
    "colour": rule("Columns build down in the same colour."),
    "suit": rule("Columns build down in suit."),
    "rank": rule("A card goes onto one that is one rank higher, of any suit."),
    "none": rule("Nothing is built on a column."),
}
_LIFT = {
    "one": rule("A run moves only if there is room to move it card by card."),
    "run": rule("Cards that are built on each other move together."),
    "suit": rule("Only a run in one suit moves together."),
    "any": rule("Any face-up card moves, with all that lie on it."),
}
_SPACE = {
    "any": rule("Any card or run goes to an empty column, but not a whole column."),
    "king": rule("Only a king goes to an empty column. A whole column cannot move there."),
    "none": rule("An empty column stays empty."),
    "reserve": rule("The reserve fills an empty column. When it is used up, any card may."),
}
_HOME = {
    "foundations": rule("Foundations build up in suit from the ace."),
    "aces": rule("Foundations build up in suit from the ace."),
    "card": rule("Foundations build up in suit from the rank of their first card."),
    "suits": rule("A suit goes out by itself, once it runs from king to ace."),
    "hole": rule("The hole takes a card that is one rank above or below its own."),
}
_STOCK = {
    "waste": rule("The stock is turned onto the waste."),
    "columns": rule("The stock deals a card onto each column."),
    "hole": rule("The stock is turned into the hole, whatever the rank."),
}
_STAYS = rule("Nothing leaves a foundation.")
_CELL = rule("A cell holds any one card.")
_RESERVE = rule("The top card of a reserve pile may be played, but nothing is put there.")


def _stock(rules: Rules) -> str:
    return _STOCK["hole" if rules.home == "hole" else rules.stock]


def refusals(rules: Rules) -> dict[str, str]:
    """Return the sentences that explain a refused move, under the keys of `Game.reasons`."""
    reasons = {
        "from stock": _stock(rules),
        "from out": rule("A finished suit stays out."),
        "to r": _RESERVE,
        "c to c": rule("Nothing moves from cell to cell."),
        "to c": rule("That place holds only one card."),
        "to empty t": _SPACE[rules.space],
        "to t": _BUILD[rules.build],
        {"suits": "to out", "hole": "to waste"}.get(rules.home, "to f"): _HOME[rules.home],
    }
    if rules.stock_size:
        reasons["turn"] = _stock(rules)
    if rules.has_waste:
        reasons["redeal"] = rule("A redeal needs an empty stock, a waste, and a pass to spare.")
    if rules.home == "hole":
        reasons["from waste"] = rule("Nothing leaves the hole.")
    return reasons if rules.take_back else reasons | {"from f": _STAYS}


def loss(rules: Rules) -> str:
    """Return the sentence that says why a game with these rules is lost."""
    if rules.stock_size:
        return rule("The stock is used up, and no card can move.")
    return (
        rule("The cells are full, and no card can move.")
        if rules.cells
        else rule("No move is left.")
    )


def how_to_play(rules: Rules) -> list[list[str]]:
    """Return the paragraphs of a rules page, each as its sentences."""
    home = [_HOME[rules.home]]
    if rules.home in ("card", "hole"):
        home.append(rule("King and ace are neighbours."))
    if rules.has_foundations:
        home.append(rule("A card may come back from a foundation.") if rules.take_back else _STAYS)
    columns = [_BUILD[rules.build], _SPACE[rules.space]]
    if rules.build != "none" or (rules.space != "none" and rules.lift in ("suit", "any")):
        columns.insert(1, _LIFT[rules.lift])
    if any(rules.hidden):
        columns.append(rule("A face-down card turns up when it is uncovered."))
    others = [_RESERVE] * bool(rules.reserve) + [_CELL] * bool(rules.cells)
    others += [_stock(rules)] * bool(rules.stock_size)
    if rules.has_waste:
        others.append(rule("The top card of the waste may be played."))
    return [each for each in (home, columns, others) if each]
