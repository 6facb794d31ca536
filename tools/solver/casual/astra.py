"""Astra's casual player: any card that fits goes onto the waste."""

from engine.game import Game
from tools.solver.casual.common import Attempt, Chance, ranks

_COLUMNS = range(7)
_FITS = {
    wrap: [{other for other in range(1, 14) if abs(rank - other) in steps} for rank in range(14)]
    for wrap, steps in enumerate([(1,), (1, 12)])
}


def player(game: Game, deal: int) -> Attempt:
    cards, fits = ranks(game, deal), _FITS[game.options["wrap"]]
    under = [0] * 7 + cards

    def attempt(chance: Chance) -> int:
        tops, places, left = cards[28:35], [*range(28, 35)], 35
        for waste in cards[35:]:
            while not (wanted := fits[waste]).isdisjoint(tops):
                moves = [column for column in _COLUMNS if tops[column] in wanted]
                column = moves[int(chance() * len(moves))]
                waste, tops[column] = tops[column], under[places[column]]
                places[column] -= 7
                left -= 1
        return left

    return attempt
