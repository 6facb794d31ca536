"""Pyramid's casual player: any take, and a redeal for as long as each pass has had one."""

from engine.cards import KING
from engine.game import Game
from tools.solver.casual.common import Attempt, Chance, ranks

_PLACES = [(row, column) for row in range(7) for column in range(row + 1)]
_COVERED = [
    [_PLACES.index((row - 1, at)) for at in (column - 1, column) if 0 <= at < row]
    for row, column in _PLACES
]


def player(game: Game, deal: int) -> Attempt:
    cards, redeals = ranks(game, deal), game.options["redeals"]

    def attempt(chance: Chance) -> int:
        covers = [2] * 28
        free: list[list[int]] = [[] for _ in range(KING + 1)]  # places, by rank
        takes: list[tuple[int, ...]] = []  # those within the pyramid
        stock, waste = cards[:27:-1], [0, 0]  # two blanks, so that there are always two tops
        freed, left, before = [*range(21, 28)], 52, 52
        while left:
            while freed:
                rank = cards[place := freed.pop()]
                free[rank].append(place)
                if rank == KING:
                    takes.append((place,))
                for other in free[KING - rank]:
                    takes.append((place, other))
            top = waste[-1]
            partners = free[KING - top] if top else ()
            in_waste = top == KING or top + waste[-2] == KING
            if not (takes or partners or in_waste):
                if stock:
                    waste.append(stock.pop())
                elif redeals and left < before:
                    stock, waste, before = waste[:1:-1], [0, 0], left
                else:
                    break
                continue
            choice = int(chance() * (len(takes) + len(partners) + in_waste)) - len(takes)
            if choice < 0:
                places, from_waste = takes[choice], 0
            elif choice < len(partners):
                places, from_waste = (partners[choice],), 1
            else:
                places, from_waste = (), 1 if top == KING else 2
            del waste[len(waste) - from_waste :]
            left -= len(places) + from_waste
            for place in places:
                free[cards[place]].remove(place)
                if takes:
                    takes = [take for take in takes if place not in take]
                for above in _COVERED[place]:
                    covers[above] -= 1
                    if not covers[above]:
                        freed.append(above)
        return left

    return attempt
