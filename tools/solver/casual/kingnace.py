"""King'n'Ace's casual player: any card up, from stock or waste down, or a lone card across."""

from engine.game import Game
from tools.solver.casual.common import KINGS, Attempt, Chance, numbers

_BASES = [*range(4), *range(KINGS, 52)]
_STEPS = [4] * 4 + [-4] * 4
_PILES = range(8)
_STOCK, _WASTE = 8, 9
_NONE = -99  # the top of an empty pile


def player(game: Game, deal: int) -> Attempt:
    cards = numbers(game, deal)
    for base in _BASES:
        cards.remove(base)

    def attempt(chance: Chance) -> int:
        piles = [*([_NONE, card] for card in cards[:8]), [_NONE, *cards[:7:-1]], [_NONE]]
        stock, waste, tops = piles[_STOCK], piles[_WASTE], cards[:8]
        wanted, left = [base + step for base, step in zip(_BASES, _STEPS, strict=True)], 96
        while True:
            moves = []  # a target below 0 is a foundation
            for source, pile in enumerate(piles):
                card = pile[-1]
                if card in wanted:
                    moves += [(source, at - 8) for at in _PILES if wanted[at] == card]
                if len(pile) == 2 and source < _STOCK and (card + 4 in tops or card - 4 in tops):
                    moves += [(source, at) for at in _PILES if abs(tops[at] - card) == 4]
            useful = {*wanted, *[top + 4 for top in tops], *[top - 4 for top in tops]}
            if not moves and _NONE not in tops and waste[-1] not in useful:
                while len(stock) > 1 and stock[-1] not in useful:
                    waste.append(stock.pop())
                moves += [(_STOCK, at - 8) for at in _PILES if wanted[at] == stock[-1]]
            for source in (_STOCK, _WASTE):
                if (card := piles[source][-1]) != _NONE and (card in useful or _NONE in tops):
                    fitting = (_NONE, card - 4, card + 4)
                    moves += [(source, at) for at in _PILES if tops[at] in fitting]
            if not moves:
                return left
            source, target = moves[int(chance() * len(moves))]
            card = piles[source].pop()
            if source < _STOCK:
                tops[source] = piles[source][-1]
            if target < 0:
                wanted[target] += _STEPS[target]
                left -= 1
            else:
                piles[target].append(card)
                tops[target] = card

    return attempt
