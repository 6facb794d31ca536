"""Towers' casual player: any move to a foundation or a column, and to a cell when there is none."""

from engine.game import Game
from tools.solver.casual.common import KINGS, Attempt, Chance, numbers

_UP: list[int] = []  # stands for the foundations


def player(game: Game, deal: int) -> Attempt:
    cards = numbers(game, deal)

    def attempt(chance: Chance) -> int:
        columns, cells = [cards[start:50:10] for start in range(10)], [[cards[50]], [cards[51]]]
        wanted, left = [0, 1, 2, 3], 52
        while left:
            tops = {column[-1]: column for column in columns if column}
            moves = []
            loose = []  # the columns whose top card would not come straight back from a cell
            for pile in (*tops.values(), *cells):
                card, size = pile[-1], 1
                if card in wanted:
                    moves.append((pile, 1, _UP))
                while size < len(pile) and pile[-size - 1] == card + 4:
                    card, size = card + 4, size + 1
                celled = size == len(pile) == 1 and card not in tops
                if size <= 5 - len(cells):
                    if card + 4 in tops:
                        moves.append((pile, size, tops[card + 4]))
                    elif card >= KINGS and (celled or size < len(pile)):
                        moves += [(pile, size, space) for space in columns if not space]
                if size == 1 and not celled and not (card >= KINGS and len(pile) == 1):
                    loose.append(pile)
            if not moves:
                if len(cells) == 4 or not loose:
                    break
                cells.append([loose[int(chance() * len(loose))].pop()])
                continue
            source, size, target = moves[int(chance() * len(moves))]
            if target is _UP:
                wanted[source[-1] % 4] += 4
                left -= 1
            else:
                target += source[-size:]
            del source[-size:]
            if not source:
                cells = [cell for cell in cells if cell]
        return left

    return attempt
