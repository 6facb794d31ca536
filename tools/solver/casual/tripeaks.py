"""TriPeaks' casual player: any free card that fits goes onto the waste."""

from engine.game import Game
from engine.games.tripeaks import COVERS, PLACES
from tools.solver.casual.common import Attempt, Chance, ranks

_FITS = [(rank % 13 + 1, (rank - 2) % 13 + 1) for rank in range(14)]
_UNDER = [[at for at, under in enumerate(PLACES) if place in COVERS[under]] for place in PLACES]
_COVERS = [len(COVERS[place]) for place in PLACES]
_BOTTOM_ROW = [at for at, covers in enumerate(_COVERS) if not covers]


def player(game: Game, deal: int) -> Attempt:
    cards = ranks(game, deal)

    def attempt(chance: Chance) -> int:
        free: list[list[int]] = [[] for _ in _FITS]  # the free places, by rank
        for at in _BOTTOM_ROW:
            free[cards[at]].append(at)
        covers, left = _COVERS.copy(), len(PLACES)
        for waste in cards[len(PLACES) :]:
            while moves := free[_FITS[waste][0]] + free[_FITS[waste][1]]:
                at = moves[int(chance() * len(moves))]
                waste, left = cards[at], left - 1
                free[waste].remove(at)
                for under in _UNDER[at]:
                    covers[under] -= 1
                    if not covers[under]:
                        free[cards[under]].append(under)
        return left

    return attempt
