"""Where every card lies."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.cards import Card

Pile = tuple[Card, ...]  # bottom card first


def numbered(letter: str, count: int) -> tuple[str, ...]:
    """Pile names, such as t1 to t7."""
    return tuple(f"{letter}{number}" for number in range(1, count + 1))


def kind(pile: str) -> str:
    """A pile's name without its number: t, f, c, stock, waste or out."""
    return pile.rstrip("0123456789")


class Position(NamedTuple):
    piles: Mapping[str, Pile]
    redeals: int = 0
    score: int = 0

    def top(self, pile: str) -> Card | None:
        cards = self.piles[pile]
        return cards[-1] if cards else None

    def tops(self, piles: Iterable[str]) -> list[tuple[str, Card]]:
        """Each of these piles that has a top card, with that card."""
        return [(pile, cards[-1]) for pile in piles if (cards := self.piles[pile])]

    def empty(self, piles: Iterable[str]) -> list[str]:
        return [pile for pile in piles if not self.piles[pile]]

    def cards_in(self, piles: Iterable[str]) -> int:
        return sum(map(len, map(self.piles.__getitem__, piles)))

    def with_piles(self, changed: Mapping[str, Pile]) -> "Position":
        return Position({**self.piles, **changed}, self.redeals, self.score)

    def carry(self, source: str, target: str, size: int = 1) -> "Position":
        """After the top cards of one pile have gone onto another, in order."""
        cards = self.piles[source]
        return self.with_piles({source: cards[:-size], target: self.piles[target] + cards[-size:]})
