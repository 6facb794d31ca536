"""FreeCell's casual player: any card home or whole run to a column, and else a card to a cell."""

from engine.cards import PACK
from engine.game import Game
from engine.games.common import alternates
from tools.solver.casual.common import NUMBER, Attempt, Chance, numbers

_HOSTS = [[NUMBER[under] for under in PACK if alternates(card, under)] for card in PACK]
_UP: list[int] = []  # stands for the foundations


def player(game: Game, deal: int) -> Attempt:
    cards = numbers(game, deal)

    def attempt(chance: Chance) -> int:
        columns = [cards[start::8] for start in range(8)]
        cells: list[list[int]] = []
        wanted, left = [0, 1, 2, 3], 52
        while left:
            tops = {column[-1]: column for column in columns if column}
            spaces = [column for column in columns if not column] if len(tops) < 8 else []
            longest = 5 - len(cells) << len(spaces)
            moves = []
            loose = []  # the columns whose top card would not come straight back from a cell
            for pile in (*tops.values(), *cells):
                card, size, height = pile[-1], 1, len(pile)
                if card in wanted:
                    moves.append((pile, 1, _UP))
                while size < height and pile[-size - 1] in _HOSTS[card]:
                    size += 1
                    card = pile[-size]
                if size <= longest:
                    for host in _HOSTS[card]:
                        if host in tops:
                            moves.append((pile, size, tops[host]))
                    if spaces and 2 * size <= longest and (size < height or pile[-1] not in tops):
                        moves += [(pile, size, space) for space in spaces]
                if size == 1 < height:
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
