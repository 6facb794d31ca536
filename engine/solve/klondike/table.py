"""Klondike's columns and foundations, as sets of cards.

A column's lowest face-up card is a "base", and any other face-up card in a column is "loose". Two
cards of one rank and colour are "twins", and together make one "kind". The loose cards that must
lie on a kind are its "riders".

A run on one twin can move to the other and back, so it does not matter which card lies on which.
The sets are a legal table if no kind has more riders than face-up cards.

Cards are bits, with twins side by side, and the cards they may lie on four bits higher.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from engine.cards import KING, PACK, RANKS, SUITS, is_red, rank, suit
from engine.common_rules import FOUNDATIONS
from engine.games.klondike import COLUMNS
from engine.position import Position
from engine.solve.bits import each_bit

BIT = {
    card: 1 << 4 * (rank(card) - 1) + 2 * ((rank(card) + is_red(card)) % 2) + (suit(card) in "HS")
    for card in PACK
}
SUIT_SETS = [sum(BIT[each + letter] for each in RANKS) for letter in SUITS]
SUIT_OF = {bit: SUIT_SETS[SUITS.index(suit(card))] for card, bit in BIT.items()}
KINGS = sum(bit for card, bit in BIT.items() if rank(card) == KING)
ALL = sum(BIT.values())
FIRST_TWINS = ALL // 3  # the lower bit of each kind; multiplying such a bit by 3 gives both twins


class Table(NamedTuple):
    """A position as four sets of cards. The cards in none of the sets are face down in a column."""

    bases: int
    loose: int
    home: int  # on the foundations
    talon: int  # in the stock or the waste


def read_table(position: Position) -> tuple[Table, dict[int, int]]:
    """Return a position's table, and the card under each card that is or will be a base.

    A card at the foot of its column has 0 under it.
    """
    bases = loose = 0
    under: dict[int, int] = {}
    for cards in (position.piles[column] for column in COLUMNS):
        fixed = sum(map(str.islower, cards)) + 1
        bits = [BIT[card.upper()] for card in cards]
        under.update((upper, lower) for lower, upper in pairwise([0, *bits[:fixed]]))
        bases += sum(bits[fixed - 1 : fixed])
        loose += sum(bits[fixed:])
    home, talon = (
        sum(BIT[card] for pile in piles for card in position.piles[pile])
        for piles in (FOUNDATIONS, ("stock", "waste"))
    )
    return Table(bases, loose, home, talon), under


def uncovered(bases: int, loose: int) -> int:
    """Return both twins of each kind that has a card on top of a column.

    Either twin could then be on top, since a run can move from one to the other.
    """
    shown, riders = bases | loose, loose << 4
    some = (shown | shown >> 1) & ~(riders | riders >> 1)
    both = shown & shown >> 1 & ~(riders & riders >> 1)
    return ((some | both) & FIRST_TWINS) * 3


def overloaded(bases: int, loose: int) -> int:
    """Return both twins of the lowest kind that has more riders than face-up cards, or 0."""
    shown, riders = bases | loose, loose << 4
    some = (riders | riders >> 1) & ~(shown | shown >> 1)
    both = riders & riders >> 1 & ~(shown & shown >> 1)
    short = (some | both) & FIRST_TWINS
    return (short & -short) * 3


def empty_columns(bases: int, loose: int) -> int:
    return len(COLUMNS) - (bases | loose & KINGS).bit_count()


@cache
def wanted(home: int) -> int:
    """Return the set of cards that the foundations take next."""
    even = 0x3333333333333  # a suit changes sides of the four bits from one rank to the next
    return ((home & even) << 6 | (home & ~even) << 2 | 0xF) & ~home & ALL


def blocked(table: Table, under: dict[int, int]) -> bool:
    """Return whether the table is lost even under much easier rules.

    Under those rules each card, once seen, stays free to be built on or to go to its foundation.
    """
    bases, loose, home, talon = table
    seen, has_space = bases | loose | home | talon, bases.bit_count() < len(COLUMNS)
    while True:
        while ready := wanted(home) & seen:
            home |= ready
        hosted = ((seen | seen >> 1) & FIRST_TWINS) * 3 >> 4 | KINGS * has_space
        if not (leaving := bases & (home | hosted)):
            return home != ALL
        for bit in each_bit(leaving):
            bases ^= bit | under[bit]
            seen |= under[bit]
            has_space |= not under[bit]
