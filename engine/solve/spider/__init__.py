"""Spider."""

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solve import general
from engine.solve.search import Expired


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    return general.solve(game, position, expired)
