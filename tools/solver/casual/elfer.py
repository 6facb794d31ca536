"""Elfer's casual player: any take. Only the number of each rank on the table matters."""

from engine.game import Game
from tools.solver.casual.common import Attempt, Chance, ranks

_PAIRS = [(low, 11 - low) for low in range(1, 6)]


def player(game: Game, deal: int) -> Attempt:
    cards = ranks(game, deal)

    def attempt(chance: Chance) -> int:
        shown, stock = [cards[:12].count(rank) for rank in range(14)], cards[:11:-1]
        while len(stock) > 1:
            takes: list[tuple[int, ...]] = []
            for pair in _PAIRS:
                takes += [pair] * (shown[pair[0]] * shown[pair[1]])
            if len(stock) > 2:
                takes += [(11, 12, 13)] * (shown[11] * shown[12] * shown[13])
            if not takes:
                break
            for rank in takes[int(chance() * len(takes))]:
                shown[rank] -= 1
                shown[stock.pop()] += 1
        return len(stock)

    return attempt
