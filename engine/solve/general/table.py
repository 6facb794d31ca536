"""A position of a described game in the compact form that the search works on.

A card is its index in the pack, and a pile is bytes. What follows from a column or from the
foundations is worked out when it is first met, and then looked up.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from engine import building
from engine.cards import KING, PACK
from engine.described import DescribedGame
from engine.position import Pile, Position
from engine.solve.search import IrregularError

DOWN = 64  # added to a card that lies face down
KINGS = 48  # the index of the first king
CARDS = [bytes([card]) for card in range(DOWN)]
SUITS_DOWN = frozenset(bytes(range(KINGS + letter, -1, -4)) for letter in range(4))
_INDEX = {card: at for at, card in enumerate(PACK)}
_INDEX |= {card.lower(): at + DOWN for card, at in _INDEX.items()}
_MOST_REMEMBERED = 8_000

# The columns, the cells, the reserve, the foundations' heights or the hole's rank, the waste and
# stock as one line, how many of those are in the waste, and how many more passes there may be.
State = tuple[tuple[bytes, ...], bytes, tuple[bytes, ...], bytes, bytes, int, int]
UNLIMITED = -1
# A card that can be lifted, the cards that move, what is left, and whether it fitted there.
Lift = tuple[int, bytes, bytes, bool]

_K = TypeVar("_K")
_V = TypeVar("_V")


class Memo(dict[_K, _V], Generic[_K, _V]):
    """A dict that works out what it lacks, and starts afresh when it has grown large."""

    def __init__(self, work_out: Callable[[_K], _V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: _K) -> _V:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Home(NamedTuple):
    """What can happen at the foundations, or in the hole, in one state of them."""

    takes: dict[int, bytes]  # each card that may go home, with the state after it has
    safe: frozenset[int]  # those that can go with no risk to a win
    gives: list[tuple[int, bytes]]  # each card that may be taken back, with the state after that


def turned_up(cards: bytes) -> bytes:
    return cards[:-1] + CARDS[cards[-1] - DOWN] if cards and cards[-1] >= DOWN else cards


class Table:
    """The tables for one game's rules, and for the base rank of one of its deals."""

    def __init__(self, game: DescribedGame, start: Position) -> None:
        rules = self.rules = game.rules
        self.game, self.base = game, game.base(start) - 1
        # Where nothing is built or moved to a space, a card's suit never matters.
        self._ranks_only = (rules.home, rules.build, rules.space) == ("hole", "none", "none")
        self.fits = self._by_index(game.fits)
        self._together = self._by_index(game.holds_together)
        # Each card's place on its foundation, from 0.
        self.heights = [(card % DOWN // 4 - self.base) % KING for card in range(2 * DOWN)]
        self.lifts = Memo(self._lifts)
        self.homes = Memo(self._foundations if rules.has_foundations else self._hole)
        self.piles = Memo(self._pile)

    @staticmethod
    def _by_index(fits: building.Fits) -> list[tuple[int, ...]]:
        """Return the cards that may lie on each card. None may lie on one that is face down."""
        on_each = [tuple(sorted(map(_INDEX.__getitem__, fits[under]))) for under in PACK]
        return on_each + [()] * (2 * DOWN - len(PACK))

    def _lifts(self, column: bytes) -> list[Lift]:
        """Return what can be lifted from a column, beginning with its top card alone."""
        lifts, any_cards = [], self.rules.lift == "any"
        for at in reversed(range(len(column))):
            card, under = column[at], column[at - 1] if at else DOWN
            lifts.append((card, column[at:], turned_up(column[:at]), card in self.fits[under]))
            if under >= DOWN or not (any_cards or card in self._together[under]):
                break
        return lifts

    def _foundations(self, heights: bytes) -> Home:
        """Work out a `Home`. With two packs, the higher foundation of each suit comes first."""
        takes, safe, gives = {}, set(), []
        lowest = heights[-4:]

        def changed(at: int, step: int) -> bytes:
            after = bytearray(heights)
            after[at] += step
            after[at % 4 :: 4] = sorted(after[at % 4 :: 4], reverse=True)
            return bytes(after)

        for at, height in enumerate(heights):
            if height < KING:
                takes[card := (self.base + height) % KING * 4 + at % 4] = changed(at, 1)
                if building.is_safe(self.rules, at % 4, height + 1, lowest):
                    safe.add(card)
            if height and self.rules.take_back:
                gives.append(((height - 1) * 4 + at % 4, changed(at, -1)))
        return Home(takes, frozenset(safe), gives)

    def _hole(self, top: bytes) -> Home:
        ranks = [(top[0] + step) % KING for step in (1, -1)] if top else []
        takes = {4 * rank + letter: CARDS[rank] for rank in ranks for letter in range(4)}
        return Home(takes, frozenset(), [])

    def _pile(self, cards: Pile) -> bytes:
        numbers = map(_INDEX.__getitem__, cards)
        return bytes(number & ~3 for number in numbers) if self._ranks_only else bytes(numbers)

    def _at_home(self, position: Position) -> bytes:
        if self.rules.home == "hole":
            return bytes(card // 4 for card in self.piles[position.piles["waste"][-1:]])
        heights = [len(position.piles[each]) for each in self.game.foundations]
        by_suit = (sorted(heights[letter::4], reverse=True) for letter in range(4))
        return bytes(height for row in zip(*by_suit, strict=True) for height in row)

    def state(self, position: Position) -> State:
        """Return a position's state. Positions that offer the same play have the same state."""
        game, rules, pile, piles = self.game, self.rules, self.piles, position.piles
        columns = [pile[piles[each]] for each in game.columns]
        waste = pile[piles["waste"]] if rules.has_waste else b""
        talon = waste + pile[piles.get("stock", ())][::-1]
        if not (talon and rules.stock == "columns"):
            columns.sort()
        cells = bytes(sorted(b"".join(pile[piles[each]] for each in game.singles)))
        reserve = tuple(pile[piles[each]] for each in game.reserve)
        passes = max(rules.passes - position.redeals - 1, 0) if rules.passes else UNLIMITED
        turned = self.normal(len(waste), talon) if passes == UNLIMITED else len(waste)
        passes = passes if rules.has_waste and talon else 0
        return tuple(columns), cells, reserve, self._at_home(position), talon, turned, passes

    def normal(self, turned: int, talon: bytes) -> int:
        """Return the size of the waste, or 0 if turning from the start would give that size too.

        With no limit on passes, such a waste offers the same cards as an empty one.
        """
        return turned if turned % self.rules.draw and turned < len(talon) else 0

    def require_regular(self, position: Position) -> None:
        """Raise IrregularError if a cheat has left a position that play could not lead to."""
        game, piles = self.game, position.piles
        for at, name in enumerate(game.foundations):
            wanted = [
                (self.base + height) % KING * 4 + at % 4 for height in range(len(piles[name]))
            ]
            if [*self.piles[piles[name]]] != wanted or len(wanted) > KING:
                raise IrregularError
        out = piles.get("out", ())
        suits = (out[first : first + KING] for first in range(0, len(out), KING))
        if any(len({card[1] for card in each}) > 1 or len({*each}) < KING for each in suits):
            raise IrregularError
        if game.what_follows(position) and game.rules.space == "reserve":
            raise IrregularError
