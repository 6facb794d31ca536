"""Each game's rules of thumb for rating a move. They look at no hidden card.

A move's "merit" has meaning only in comparison with that of the other moves. A move whose merit is
below zero is probably pointless.
"""

from collections.abc import Callable

from engine.advice.spider_merit import merit as spider_merit
from engine.cards import ACE, KING, SUITS, follows, rank, suit
from engine.common_rules import FOUNDATION_OF, FOUNDATIONS
from engine.described import DescribedGame
from engine.game import Game
from engine.games import (
    astra,
    calculation,
    freecell,
    kingnace,
    klondike,
    scrooge,
    shift,
    spider,
    tidyup,
    towers,
    tripeaks,
)
from engine.moves import Move
from engine.position import Position, kind

_BUILD, TURNING = 10, 1  # the merits of a move to a foundation, and of a turn or a redeal
_TIDY_NEXT = dict(zip(tidyup.TidyUp.pack, tidyup.TidyUp.pack[len(SUITS) :], strict=False))


def _astra(game: Game, position: Position, move: Move) -> float:
    """Prefer a card from a long column, and a card that another can follow onto the waste."""
    *rest, card = position.piles[move.source]
    showing = [top for _, top in position.tops(astra.COLUMNS)] + rest[-1:]
    return 3 + len(rest) / 2 + 3 * any(abs(rank(card) - rank(top)) == 1 for top in showing)


def _scrooge(game: Game, position: Position, move: Move) -> float:
    """Prefer high cards, so that the lower ones can follow them."""
    return 2 + rank(position.piles[move.source][-1]) / 2


def _tidyup(game: Game, position: Position, move: Move) -> float:
    """Prefer to put a card after its predecessor in suit, and above all in its final place.

    Moving a card that already follows its predecessor is pointless.
    """
    (card,), places = position.piles[move.source], tidyup.PLACES
    source, target = map(places.index, move.piles)
    if _TIDY_NEXT.get(position.top(places[source - 1]) or "") == card:
        return -1
    column, row = divmod(game.pack.index(card), len(SUITS))
    joins = _TIDY_NEXT.get(position.top(places[target - 1]) or "") == card
    return 2 + 2 * joins + 3 * (move.target == tidyup.ROWS[row][column])


def _shift(game: Game, position: Position, move: Move) -> float:
    """Prefer to slide a card towards its final place."""
    width = len(shift.PLACES) // 2
    home = rank(position.piles[move.source][-1]) - 1
    before, after = (
        abs(at // width - home // width) + abs(at % width - home % width)
        for at in map(shift.PLACES.index, move.piles)
    )
    return 2 + before - after


def _towers(game: Game, position: Position, move: Move) -> float:
    """Prefer to empty cells and move whole runs, then to dig for a card a foundation needs.

    The nearer that card is to the top of its column, the higher the merit.
    """
    if kind(move.target) == "t":
        return 6 if move.size == game.run(position, move.source) else -1
    for depth, card in enumerate(reversed(position.piles[move.source])):
        if rank(card) == len(position.piles[FOUNDATION_OF[suit(card)]]) + ACE:
            return max(5 - depth, 1)
    return 0.5


def _kingnace(game: Game, position: Position, move: Move) -> float:
    """Prefer to empty a pile, and to play from the stock or the waste.

    An empty pile is best filled with a card that a foundation needs soon.
    """
    source, target = (position.piles[pile] for pile in move.piles)
    if kind(move.source) in ("stock", "waste"):
        if target:
            return 5
        tops = position.tops(kingnace.FOUNDATIONS)
        gaps = [abs(rank(top) - rank(source[-1])) for _, top in tops if top[1] == source[-1][1]]
        return max(5 - min(gaps, default=0), 0)
    return 6 if kind(move.source) == "t" and len(source) == 1 else -1


def _calculation(game: Game, position: Position, move: Move) -> float:
    """Prefer to cover a card that is needed a little later than this one, rather than sooner."""
    to_come = [calculation.ranks_to_come(position, pile) for pile in FOUNDATIONS]
    card, covered = (
        min((ranks.index(rank(top)) for ranks in to_come if rank(top) in ranks), default=KING)
        if top
        else KING
        for top in map(position.top, move.piles)
    )
    return 8 - (covered - card) / 4 if covered >= card else 5 - (card - covered) / 3


def _klondike(game: Game, position: Position, move: Move) -> float:
    """Prefer to uncover hidden cards, starting with the column that has the most.

    Splitting a run is pointless, unless it uncovers a card that can go to a foundation.
    """
    if move.source not in klondike.COLUMNS:
        return 4 if move.source == "waste" else -2
    rest = position.piles[move.source][: -move.size]
    if not rest or rest[-1].islower():
        return _BUILD - 2 + len(rest) if rest else 3
    built = position.top(FOUNDATION_OF[suit(rest[-1])])
    return 5 if built and follows(rest[-1], built) else -1


def _freecell(game: Game, position: Position, move: Move) -> float:
    """Prefer to move whole runs, and to dig for the nearest card that a foundation needs.

    Moves that use up an empty cell or column come last.
    """
    cards, onto_a_card = position.piles[move.source], bool(position.piles[move.target])
    if move.source in freecell.CELLS:
        return 6 if onto_a_card else 0.25
    if move.size < game.run(position, move.source) or (len(cards) == 1 and not onto_a_card):
        return -1
    digs = 0
    for depth, card in enumerate(reversed(cards[: -move.size])):
        if rank(card) == len(position.piles[FOUNDATION_OF[suit(card)]]) + ACE:
            digs = max(digs, 4 - depth)
    return (6 if onto_a_card else 0.5) + digs / 2 + move.size / 10


def _tripeaks(game: Game, position: Position, move: Move) -> float:
    """Prefer the card that starts the longest chain of free cards, and one that frees many."""
    free, after = _free_ranks(position), _free_ranks(game.apply(position, move))
    card = free.pop(move.source)
    return 2 + _chain(card, [*free.values()]) + (len(after) - len(free)) / 3


def _free_ranks(position: Position) -> dict[str, int]:
    """Return the rank of each uncovered card in TriPeaks, by its place."""
    tops = position.tops(tripeaks.PLACES)
    return {place: rank(card) for place, card in tops if tripeaks.is_free(position, place)}


def _chain(waste: int, ranks: list[int]) -> int:
    """Return how many of these ranks could go onto the waste in TriPeaks, one after another."""
    longest = 0
    for each in {waste % KING + 1, (waste - 2) % KING + 1}.intersection(ranks):
        rest = ranks.copy()
        rest.remove(each)
        longest = max(longest, 1 + _chain(each, rest))
    return longest


def _described(game: DescribedGame, position: Position, move: Move) -> float:
    """Prefer to turn a card up, to empty a cell or a column, and to join a suit.

    Moving cards off one that they fit is pointless, unless that one can then go home.
    """
    source, target = (position.piles[pile] for pile in move.piles)
    card, rest = source[-move.size], source[: -move.size]
    if move.target == "waste":
        return 3 + len(rest) / 2 * (kind(move.source) == "t")
    if kind(move.source) != "t":
        to_a_card = {"f": -2, "waste": 4}.get(kind(move.source), 6)
        return to_a_card if target else min(to_a_card, 2) if kind(move.target) == "t" else -1
    joins = game.rules.home == "suits" and bool(target) and follows(target[-1], card)
    wanted = game.wanted_at_home(position)
    if rest and card in game.fits.get(rest[-1], ()) and not (joins and not follows(rest[-1], card)):
        return 5 if rest[-1] in wanted and target else -1
    digs = next((4 - depth for depth, each in enumerate(rest[:-4:-1]) if each in wanted), 0)
    if rest and rest[-1].islower():
        return (8 if target else 5) + min(len(rest), 6) / 4 + joins
    if target:
        return 4 + digs / 2 + 2 * joins + (not rest)
    return -1 if not rest else 0.5 + digs / 2 if kind(move.target) == "c" else 2 + digs / 2


# The merit of carrying cards anywhere but to a foundation.
_CARRIES: dict[type[Game], Callable[[Game, Position, Move], float]] = {
    astra.Astra: _astra,
    scrooge.Scrooge: _scrooge,
    tidyup.TidyUp: _tidyup,
    shift.Shift: _shift,
    towers.Towers: _towers,
    kingnace.KingNAce: _kingnace,
    calculation.Calculation: _calculation,
    klondike.Klondike: _klondike,
    freecell.FreeCell: _freecell,
    tripeaks.TriPeaks: _tripeaks,
    spider.Spider: spider_merit,
}


def merit(game: Game, position: Position, move: Move) -> float:
    """Return how promising a legal move looks. Higher is better."""
    if move.builds:
        return _BUILD
    if move.verb == "take":
        return _BUILD - move.piles.count("waste")
    if move.verb != "carry":
        return TURNING
    if of_carry := _CARRIES.get(type(game)):
        return of_carry(game, position, move)
    if isinstance(game, DescribedGame):
        return _described(game, position, move)
    return -1 if kind(move.source) == "f" else 2
