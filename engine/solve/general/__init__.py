"""The general solver, for any game that a game file can describe."""

from collections.abc import Iterator
from itertools import pairwise

from engine.described import DescribedGame
from engine.moves import REDEAL, TURN, Move
from engine.position import Position
from engine.solve.general.rating import weights_for
from engine.solve.general.space import Steps
from engine.solve.general.table import State, Table
from engine.solve.search import Expired, search
from engine.solve.shorten import shorten, without_stopovers


def solve(game: DescribedGame, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line, or None if there is none."""
    table, rules = Table(game, position), game.rules
    table.require_regular(position)
    has_shortcuts = rules.take_back or rules.home == "suits"
    for complete in (False, True) if has_shortcuts else (False,):
        steps = Steps(table, weights_for(rules), complete)
        if path := search(steps, table.state(position), expired):
            line = [*_moves(table, steps, position, path)]
            line = without_stopovers(game, position, line, expired)
            return shorten(game, position, line, expired)
    return None


def _moves(table: Table, steps: Steps, position: Position, path: list[State]) -> Iterator[Move]:
    """Yield the game's own moves that lead through the states of a path."""
    for state, following in pairwise(path):
        for wanted in steps.sendings(state) or [following]:
            moves, position = _step_to(table, position, wanted)
            yield from moves


def _step_to(table: Table, position: Position, wanted: State) -> tuple[list[Move], Position]:
    """Return the move that reaches a state, after any turns, and the position then."""
    game, turns = table.game, list[Move]()
    talon = len(position.piles.get("stock", ())) + len(position.piles.get("waste", ()))
    from_waste = game.rules.has_waste and len(wanted[4]) < talon
    while True:
        for move in game.moves(position):
            is_candidate = move.piles[:1] == ("waste",) or not from_waste
            if is_candidate and table.state(after := game.apply(position, move)) == wanted:
                return [*turns, move], after
        assert len(turns) < 3 * talon * from_waste, "no move leads to the search's next state"
        turns.append(TURN if position.piles["stock"] else REDEAL)
        position = game.apply(position, turns[-1])
