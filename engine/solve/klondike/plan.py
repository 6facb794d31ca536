"""The conversion of a path of Klondike's search into moves that a player can follow.

A "plan" is a list of cards, each going "up" to its foundation or "down" onto a column. The search
sends cards up eagerly and reaches anywhere in the talon (the stock and the waste), so its plan is
tidied before it is played. See `table` for the other terms.
"""

from collections.abc import Iterator
from itertools import pairwise

from engine.game import Game
from engine.games.klondike import COLUMNS
from engine.moves import REDEAL, TURN, Move
from engine.position import Position
from engine.solve.bits import each_bit
from engine.solve.klondike.space import State, Tables
from engine.solve.klondike.table import (
    BIT,
    KINGS,
    SUIT_OF,
    Table,
    empty_columns,
    read_table,
    uncovered,
    wanted,
)

_Plan = list[tuple[int, bool]]  # a card, and whether it goes up
_CARD = {bit: card for card, bit in BIT.items()}


def _plan(space: Tables, path: list[State], home: int) -> _Plan:
    """Return the plan for a path, given the set `home` of cards that began on the foundations."""
    plan = [(bit, True) for bit in each_bit(path[0][2] ^ home)]
    for before, after in pairwise(path):
        down, moved, up = next(step for child, step in space.steps(before) if child == after)
        plan += [(bit, False) for bit in sorted(each_bit(down), reverse=True)]
        plan.append((moved, up))
        home = before[2] & ~down | (moved if up else 0)
        plan += [(bit, True) for bit in each_bit(after[2] ^ home)]
    return plan


def _works(plan: _Plan, table: Table, under: dict[int, int]) -> bool:
    """Return whether the columns and foundations allow a plan, ignoring the talon's order."""
    bases, loose, home, talon = table
    for bit, up in plan:
        free = uncovered(bases, loose)
        if up:
            allowed = bit & wanted(home) & (talon | (bases | loose) & free)
        else:
            fits = empty_columns(bases, loose) if bit & KINGS else bit << 4 & free
            on_top = bit & home and home & SUIT_OF[bit] < 2 * bit
            allowed = fits and (
                on_top or bit & talon or (bit & bases and under[bit] | bit & ~KINGS)
            )
        if not allowed:
            return False
        if bit & bases:
            bases ^= bit | under[bit]
        talon &= ~bit
        loose, home = (loose & ~bit, home | bit) if up else (loose | bit, home & ~bit)
    return True


def _without_round_trips(plan: _Plan, table: Table, under: dict[int, int]) -> _Plan:
    """Return the plan with cards kept on the columns where they would go up only to come back."""
    for back, (bit, up) in enumerate(plan):
        earlier = [index for index in range(back) if plan[index] == (bit, True)]
        if earlier and not up:
            head, tail = plan[: earlier[-1]], plan[earlier[-1] + 1 : back] + plan[back + 1 :]
            was_loose = bit & table.loose or (bit, False) in head
            tidier = head + tail if was_loose else [*head, (bit, False), *tail]
            if _works(tidier, table, under):
                return _without_round_trips(tidier, table, under)
    return plan


def _toward(game: Game, position: Position, bit: int, up: bool) -> tuple[Move, bool]:
    """Return the next move towards sending a card up or down, and whether it is the last.

    If the card is out of reach, the move only prepares: it turns the stock, redeals, or takes the
    covering cards to another column.
    """
    card, piles = _CARD[bit], position.piles
    source = next(pile for pile, cards in piles.items() if card in cards)
    size = len(piles[source]) - piles[source].index(card)
    if source == "stock" or (source == "waste" and size > 1):
        return TURN if piles["stock"] else REDEAL, False
    covered = up and size > 1
    move = next(
        move
        for move in game.moves(position)
        if move.piles[:1] == (source,)
        and move.size == size - covered
        and (move.target in COLUMNS) == (covered or not up)
    )
    return move, not covered


def moves_along(game: Game, position: Position, space: Tables, path: list[State]) -> Iterator[Move]:
    """Yield the moves that play out a winning path of states."""
    table, under = read_table(position)
    plan = _without_round_trips(_plan(space, path, table.home), table, under)
    while plan:
        move, done = _toward(game, position, *plan[0])
        if space.any_card and not move.piles and (top := position.top("waste")):
            # Playing a card in passing saves coming round for it again.
            index = next(index for index, (bit, _) in enumerate(plan) if bit == BIT[top])
            sooner = [plan[index], *plan[:index], *plan[index + 1 :]]
            if _works(sooner, *read_table(position)):
                plan = sooner
                continue
        yield move
        position = game.apply(position, move)
        plan = plan[done:]
