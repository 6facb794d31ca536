"""The casual player of any game that a game file describes, on the general solver's tables.

It tries these in turn, and chooses at random among the moves of the first kind that it has:

1. a card home, or cards onto a card, but not off one that they fit unless they join their suit;
2. any such cards to an empty column;
3. the stock;
4. a card that lies on no fitting one, to a cell.

It gives up when it has no move, or has gone through the whole stock without making one.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from engine.cards import KING
from engine.described import DescribedGame
from engine.solve.general.table import CARDS, DOWN, KINGS, SUITS_DOWN, Table, turned_up
from tools.solver.casual.common import Attempt

_MOST_MOVES = 400
_HOME = -1
_Move = tuple[int, bytes, bytes, int]  # the source pile, what moves, what is left, and the target


class _Game:
    """One game in progress. `piles` has the columns, the reserve, the cells and then the waste."""

    def __init__(self, table: Table, deal: tuple[list[bytes], bytes, bytes]) -> None:
        self.table, self.rules, self.count = table, table.rules, len(table.rules.columns)
        piles, self.home, self.stock = deal
        self.piles, self.passes, self.has_moved = [*piles], 1, False
        first_cell = self.count + len(self.rules.reserve)
        self.cells = range(first_cell, first_cell + self.rules.cells)

    def choices(self) -> tuple[list[_Move], list[_Move], list[_Move]]:
        """Return the moves of the first, the second and the fourth kind."""
        table, rules, piles, count = self.table, self.rules, self.piles, self.count
        takes, targets, spaces = table.homes[self.home].takes, dict[int, list[int]](), []
        for at in range(count):
            for card in table.fits[piles[at][-1]] if piles[at] else ():
                targets.setdefault(card, []).append(at)
            if not piles[at] and rules.space != "none":
                spaces.append(at)
        free = [at for at in self.cells if not piles[at]]
        most = (
            (len(free) + 1) << len(spaces) * (rules.space != "king") if rules.lift == "one" else 99
        )
        useful, spacious, parking = list[_Move](), list[_Move](), list[_Move]()
        for at, pile in enumerate(piles):
            if not pile:
                continue
            lifts = table.lifts[pile] if at < count else [(pile[-1], pile[-1:], pile[:-1], False)]
            card, moved, rest, fitted = lifts[0]
            if card in takes:
                useful.append((at, moved, rest, _HOME))
            elif free and not fitted and at not in self.cells and (rest or at >= count):
                parking.append((at, moved, rest, free[0]))
            for card, moved, rest, fitted in lifts[:most]:
                for target in targets.get(card, ()):
                    joins = rules.home == "suits" and piles[target][-1] == card + 4 not in rest[-1:]
                    if target != at and (joins or not fitted):
                        useful.append((at, moved, rest, target))
                fits_a_space = card >= KINGS or rules.space != "king"
                has_room = rules.lift != "one" or len(moved) <= max(most // 2, len(free) + 1)
                if spaces and not fitted and fits_a_space and has_room and (rest or at >= count):
                    spacious.append((at, moved, rest, spaces[0]))
        return useful, spacious, parking

    def make(self, move: _Move) -> None:
        source, moved, rest, target = move
        self.piles[source] = rest
        if target == _HOME:
            self.home = self.table.homes[self.home].takes[moved[0]]
        else:
            self.piles[target] += moved
        self.has_moved = True

    def turn(self) -> bool:
        """Turn the stock or redeal, and return whether that could be done."""
        rules, piles = self.rules, self.piles
        if not self.stock:
            if not (piles[-1] and self.has_moved) or self.passes == rules.passes:
                return False
            self.stock, piles[-1], self.passes, self.has_moved = (
                piles[-1],
                b"",
                self.passes + 1,
                False,
            )
        size = self.count if rules.stock == "columns" else rules.draw
        cards, self.stock = self.stock[:size], self.stock[size:]
        if rules.home == "hole":
            self.home = CARDS[cards[-1] // 4]
        elif rules.stock == "waste":
            piles[-1] += cards
        else:
            for at, card in enumerate(cards):
                piles[at] += CARDS[card]
        return True

    def tidy(self) -> None:
        """Do what follows a move by itself."""
        piles, count = self.piles, self.count
        for at in (
            range(count) if self.rules.home == "suits" or self.rules.space == "reserve" else ()
        ):
            if self.rules.home == "suits" and piles[at][-KING:] in SUITS_DOWN:
                piles[at] = turned_up(piles[at][:-KING])
            if self.rules.space == "reserve" and not piles[at]:
                piles[at], piles[count] = piles[count][-1:], piles[count][:-1]

    def shortfall(self) -> int:
        """Return the cards that are not home, and again those face down or on no fitting card."""
        columns, fits = self.piles[: self.count], self.table.fits
        loose = sum(c not in fits[under] for each in columns for under, c in pairwise(each))
        hidden = sum(card >= DOWN for each in columns for card in each)
        return sum(map(len, self.piles)) + len(self.stock) + hidden + loose


def _play(table: Table, deal: tuple[list[bytes], bytes, bytes], chance: Callable[[], float]) -> int:
    game = _Game(table, deal)
    for _ in range(_MOST_MOVES * table.rules.packs):
        useful, spacious, parking = game.choices()
        if useful or spacious or not game.turn():
            if not (moves := useful or spacious or parking):
                break
            game.make(moves[int(chance() * len(moves))])
        game.tidy()
    return game.shortfall()


def player(game: DescribedGame, deal: int) -> Attempt:
    start = game.deal(deal)
    table = Table(game, start)
    names = *game.columns, *game.reserve, *game.singles
    _, _, _, home, stock, _, _ = table.state(start)
    piles = [table.piles[start.piles[name]] for name in names]
    return partial(_play, table, ([*piles, b""], home, stock))
