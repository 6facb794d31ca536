"""Budgets that read no clock, positions to try, and a search too plain to be wrong."""

from functools import cache, reduce
from itertools import accumulate

from engine.games import CODED, game_named
from engine.moves import Move
from engine.position import kind
from engine.solve import solve
from engine.solve.search import within
from tools.solver.variants import VARIANTS

_SAMPLE = "yukon", "canfield", "blackhole", "scorpion", "fan", "easthaven"  # of the game files
GAMES = {name: game for name, game in VARIANTS.items() if game.name in (*CODED, *_SAMPLE)} | {
    "klondike-passes-2": game_named("klondike", {"passes": 2}),
    "klondike-draw-1-passes-1": game_named("klondike", {"draw": 1, "passes": 1}),
}


def polls(count):
    return within(count, lambda: False)


def key(position):
    return tuple(position.piles.values())


def along(game, position, moves):
    return list(accumulate(moves, game.play, initial=position))


def wins(game, position, moves):
    return game.won(reduce(game.play, moves, position))


def exhaust(game, position, limit):
    """The verdict from trying every legal move, or None if there are too many positions."""
    counted = bool(game.options.get("passes"))
    stack, seen = [position], set()
    while stack and len(seen) < limit:
        position = stack.pop()
        if game.won(position):
            return "winnable"
        for move in sorted(game.legal(position), key=lambda move: move.builds):
            after = game.apply(position, move)
            if game.won(after):
                return "winnable"
            if (state := (key(after), counted and after.redeals)) not in seen:
                seen.add(state)
                stack.append(after)
    return None if stack else "unwinnable"


@cache
def winning_line(name):
    """Every position of a win of the first deal that has a quick one."""
    game = GAMES[name]
    for deal in range(1, 100):
        if moves := solve(game, game.deal(deal), polls(600)).solution:
            return along(game, game.deal(deal), moves)
    raise AssertionError(f"no win of {name}")


def wander(game, position, chance, steps):
    for _ in range(steps):
        if legal := game.legal(position):
            position = game.apply(position, chance.choice(legal))
    return position


def misplayed(game, chance):
    """A few moves from the end of a game played at random."""
    positions = [game.deal(chance.randint(1, 10**6))]
    while len(positions) < 200 and (legal := game.legal(positions[-1])):
        positions.append(game.apply(positions[-1], chance.choice(legal)))
    return chance.choice(positions[-8:])


def cheat(game, position, chance):
    source = chance.choice([pile for pile in game.piles if position.piles[pile]])
    move = Move("cheat", (source, chance.choice(game.piles)))
    return position if game.why_not(position, move) else game.play(position, move)


def scrambled(game, position, chance):
    """The cards still in play shuffled among their own places, so that many such are lost."""
    loose = [pile for pile in game.piles if kind(pile) not in ("f", "out")]
    if game.name == "tidyup":  # every card is in play, so take just a corner
        loose = [f"t{9 * row + place}" for row in range(2) for place in range(5, 10)]
        cells = [position.piles[pile] for pile in loose]
        return position.with_piles(dict(zip(loose, chance.sample(cells, len(cells)), strict=True)))
    cards = [card.upper() for pile in loose for card in position.piles[pile]]
    chance.shuffle(cards)
    piles = {pile: tuple(cards.pop() for _ in position.piles[pile]) for pile in loose}
    return _faced(game, position, piles)


def heaped(game, position, chance, count):
    """A won position with some cards taken off the foundations and heaped on a few piles."""
    piles = {pile: list(cards) for pile, cards in position.piles.items()}
    homes = [pile for pile in game.piles if kind(pile) == "f"]
    homes = chance.sample(homes, chance.choice([2, 3, 4, 4, 4]))
    cards = [piles[home].pop() for home in chance.choices(homes, k=count) if piles[home][1:]]
    chance.shuffle(cards)
    heaps = chance.sample([pile for pile in game.piles if kind(pile) == "t"], chance.randint(1, 3))
    heaps += [pile for pile in ("stock", "waste") if pile in piles and chance.random() < 0.6]
    for card in cards:
        piles[chance.choice(heaps)].append(card)
    return _faced(game, position, piles)


def _faced(game, position, piles):
    for pile in game.hiding:
        piles[pile] = [*map(str.lower, piles[pile][:-1]), *piles[pile][-1:]]
    return position.with_piles({pile: tuple(cards) for pile, cards in piles.items()})
