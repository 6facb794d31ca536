"""What the fast players share. A card is its place in the pack, so 4 more is the next in suit."""

from collections.abc import Callable

from engine.cards import PACK, shuffle
from engine.game import Game

Chance = Callable[[], float]  # `Random.random`, the one method that no Python release changes
Attempt = Callable[[Chance], int]  # plays one deal once, and counts what is left to do: 0 is a win

NUMBER = {card: number for number, card in enumerate(PACK)}
KINGS = NUMBER["KC"]  # the lowest of them
_RANK = {card: number // 4 + 1 for card, number in NUMBER.items()}


def numbers(game: Game, deal: int) -> list[int]:
    """The cards in the order that they are dealt."""
    return [NUMBER[card] for card in shuffle(game.pack, deal)]


def ranks(game: Game, deal: int) -> list[int]:
    """As `numbers`, for games that have no use for suits."""
    return [_RANK[card] for card in shuffle(game.pack, deal)]
