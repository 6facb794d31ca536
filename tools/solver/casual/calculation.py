"""Calculation's casual player: any card up, and else onto any pile that is wanted no sooner."""

from engine.game import Game
from engine.games.calculation import COUNTS
from tools.solver.casual.common import Attempt, Chance, numbers

_BASES = (1, 5, 9, 13)  # the ace to the four of diamonds
_COUNTS = [[*count, 0] for count in COUNTS.values()]
_WAITS = [  # by foundation, height and rank: how many cards go there first. 13 is never
    [[rest.index(rank) if rank in rest else 13 for rank in range(14)] for rest in rests]
    for rests in ([count[height:] for height in range(14)] for count in COUNTS.values())
]


def player(game: Game, deal: int) -> Attempt:
    cards = [card // 4 + 1 for card in reversed(numbers(game, deal)) if card not in _BASES]

    def attempt(chance: Chance) -> int:
        stock, heights, wanted = cards[:], [1, 1, 1, 1], [2, 4, 6, 8]
        piles: list[list[int]] = [[], [], [], [], []]
        sources = [stock, *piles]
        while True:
            if moves := [
                (source, at)
                for source in sources
                if source and source[-1] in wanted
                for at in range(4)
                if wanted[at] == source[-1]
            ]:
                source, at = moves[int(chance() * len(moves))]
                source.pop()
                heights[at] += 1
                wanted[at] = _COUNTS[at][heights[at]]
            elif stock:
                a, b, c, d = [_WAITS[at][heights[at]] for at in range(4)]
                own, *waits = [
                    min(a[top], b[top], c[top], d[top])
                    for top in [source[-1] if source else 0 for source in sources]
                ]
                safe = [piles[at] for at in range(5) if waits[at] >= own] or piles
                safe[int(chance() * len(safe))].append(stock.pop())
            else:
                return 52 - sum(heights)

    return attempt
