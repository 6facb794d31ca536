"""Scrooge's casual player: any move, and a redeal when there is none, until one changes nothing."""

from engine.game import Game
from tools.solver.casual.common import Attempt, Chance, numbers


def player(game: Game, deal: int) -> Attempt:
    cards = [card for card in numbers(game, deal) if card >= 4]

    def attempt(chance: Chance) -> int:
        line, wanted = cards, {4, 5, 6, 7}
        while line:
            piles = [line[start : start + 4] for start in range(0, len(line), 4)]
            tops = {pile[-1]: pile for pile in piles}
            while moves := [*sorted(wanted & tops.keys()), *[-c for c in tops if c + 4 in tops]]:
                card = moves[int(chance() * len(moves))]  # negative for a move to another pile
                source = tops.pop(abs(card))
                if card > 0:
                    wanted ^= {source.pop(), card + 4}
                else:
                    tops[-card] = tops.pop(4 - card)
                    tops[-card].append(source.pop())
                if source:
                    tops[source[-1]] = source
            before, line = line, [card for pile in piles for card in pile]
            if line == before:
                break
        return len(line)

    return attempt
