"""Tables of which card goes on which, worked out once for each way of building."""

from collections.abc import Mapping, Sequence
from functools import cache

from engine.cards import KING, PACK, Card, is_red, rank, suit
from engine.rules import Rules

Fits = Mapping[Card, frozenset[Card]]  # for each card, the cards that may lie on it


def _kin(build: str, card: Card, other: Card) -> bool:
    """Return whether the suits of two cards let one lie on the other."""
    same_colour = is_red(card) == is_red(other)
    by_build = {"alternate": not same_colour, "colour": same_colour, "rank": True}
    return by_build.get(build, build == "suit" and suit(card) == suit(other))


@cache
def fits(build: str, wraps: bool) -> Fits:
    """Return the cards that may lie on each card. If building `wraps`, a king lies on an ace."""
    by_rank = {number: PACK[4 * number - 4 : 4 * number] for number in range(1, KING + 1)}
    by_rank[0] = by_rank[KING] if wraps else ()
    return {
        under: frozenset(card for card in by_rank[rank(under) - 1] if _kin(build, card, under))
        for under in PACK
    }


def is_safe(rules: Rules, letter: int, height: int, heights: Sequence[int]) -> bool:
    """Return whether a card can go to its foundation without any risk to a win.

    The card has the suit with the index `letter`, and would be card number `height` there. For each
    suit, `heights` has the number of cards on its lowest foundation.

    A card is of use in a column only to hold others. So it is safe once each card that could lie on
    it is home, which is a `lag` of one rank between the foundations. A lag of two is enough as a
    rule, since a card that could lie on it can then go home instead. That fails where any cards
    move together, where the ranks go round, and with two packs. In alternating colours the other
    suit of its own colour must be nearly as high, if the cards between can come back to hold it.
    """
    wraps = rules.home == "card"
    if rules.build == "none":
        return heights[letter] >= height - 1
    if (wraps and height == 1) or heights[letter] < height - 1:
        return False
    strict = rules.lift == "any" or wraps or rules.packs > 1
    lag = 1 if strict else 2
    partner, others = (
        heights[3 - letter],
        [heights[n] for n in range(4) if n not in (letter, 3 - letter)],
    )
    if rules.build == "alternate":
        gone_for_good = min(others) >= height - 1 and not rules.take_back
        return gone_for_good or (min(others) >= height - lag and partner >= height - lag - 1)
    rivals = {"suit": [], "colour": [partner], "rank": [partner, *others]}[rules.build]
    return all(each >= height - lag for each in rivals)
