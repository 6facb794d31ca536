"""Positions, which say where every card lies, and the names of piles."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.cards import Card

Pile = tuple[Card, ...]  # bottom card first


def numbered(letter: str, count: int) -> tuple[str, ...]:
    """Return `count` numbered pile names, such as t1 to t7."""
    return tuple(f"{letter}{number}" for number in range(1, count + 1))


def kind(pile: str) -> str:
    """Return a pile's name without its number.

    The kinds are t (tableau), f (foundation), c (cell), r (reserve), stock, waste and out.
    """
    return pile.rstrip("0123456789")


class Position(NamedTuple):
    """The cards of every pile, with the redeals made and the score. A position never changes."""

    piles: Mapping[str, Pile]
    redeals: int = 0
    score: int = 0

    @property
    def key(self) -> tuple[Pile, ...]:
        """The piles alone, by which a position is looked up."""
        return tuple(self.piles.values())

    def top(self, pile: str) -> Card | None:
        """Return a pile's top card, or None if the pile is empty."""
        cards = self.piles[pile]
        return cards[-1] if cards else None

    def tops(self, piles: Iterable[str]) -> list[tuple[str, Card]]:
        """Return the name and the top card of each of these piles that is not empty."""
        return [(pile, cards[-1]) for pile in piles if (cards := self.piles[pile])]

    def empty(self, piles: Iterable[str]) -> list[str]:
        """Return the names of the empty piles among these."""
        return [pile for pile in piles if not self.piles[pile]]

    def cards_in(self, piles: Iterable[str]) -> int:
        """Return the total number of cards in these piles."""
        return sum(map(len, map(self.piles.__getitem__, piles)))

    def with_piles(self, changed: Mapping[str, Pile]) -> "Position":
        """Return a copy of the position in which the `changed` piles are replaced."""
        return Position({**self.piles, **changed}, self.redeals, self.score)

    def carry(self, source: str, target: str, size: int = 1) -> "Position":
        """Return the position after the top `size` cards of `source` go, in order, to `target`."""
        cards = self.piles[source]
        return self.with_piles({source: cards[:-size], target: self.piles[target] + cards[-size:]})
