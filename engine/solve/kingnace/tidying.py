"""The moves within one suit of King'n'Ace, and a short search that tidies the suit.

To "tidy" a suit is to rearrange its cards into fewer and shorter piles. Suits affect each other
only through their "room", the number of piles that each may use, so each is tidied by itself.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from engine.cards import KING
from engine.solve.kingnace.room import fewest_piles, tally

# The top ranks of the aces' and the kings' foundations, the sorted piles of ranks, and the rank of
# the card "in hand", which is a card of the stock or the waste that is to be placed, or 0 for none.
Suit = tuple[int, int, tuple[bytes, ...], int]

_BYTE = [bytes([rank]) for rank in range(KING + 1)]
_MAX_ARRANGEMENTS = 100  # arrangements that one tidying may try


def moves(suit: Suit, room: int) -> Iterator[Suit]:
    """Yield the suit after each legal move, given that it may use `room` piles."""
    up, down, piles, hand = suit
    lifted = [(hand, up, down, piles, 0)] if hand else []
    for at, pile in enumerate(piles):
        others = piles[:at] + piles[at + 1 :]
        rest = tuple(sorted((*others, pile[:-1]))) if pile[1:] else others
        lifted.append((pile[-1], up, down, rest, hand))
    for card, _, _, rest, held in lifted:
        if card == up + 1:
            yield card, down, rest, held
        if card == down - 1:
            yield up, card, rest, held
    if 1 < up < KING:
        lifted.append((up, up - 1, down, piles, hand))
    if 1 < down < KING:
        lifted.append((down, up, down + 1, piles, hand))
    for card, up, down, rest, held in lifted:
        for at, pile in enumerate(rest):
            if pile[-1] - card in (1, -1):
                grown = *rest[:at], pile + _BYTE[card], *rest[at + 1 :]
                yield up, down, tuple(sorted(grown)), held
        if len(rest) < room:
            yield up, down, tuple(sorted((*rest, _BYTE[card]))), held


@lru_cache(20_000)
def piles_needed(suit: Suit) -> int:
    """Return the fewest piles that a suit's cards could lie in."""
    up, down, piles, hand = suit
    built = *range(1, up + 1), *range(down, KING + 1)
    return fewest_piles(tally([*built, *b"".join(piles), *[hand] * bool(hand)]))


def _disorder(suit: Suit) -> tuple[float, int]:
    """Return a sort key that puts a suit's tidier arrangements first.

    Piles are counted first, and a card in hand is worse than a pile. Cards in the piles come next,
    where the shortest pile counts twice because it is the next to be cleared.
    """
    sizes = [*map(len, suit[2])]
    return len(sizes) + 1.1 * bool(suit[3]), sum(sizes) + min(sizes, default=0)


@lru_cache(10_000)
def tidy(suit: Suit, room: int, enough: int) -> tuple[Suit, ...]:
    """Return the arrangements from `suit` itself to the tidiest one that a short search finds.

    The search stops once the card in hand is placed, no card can go to a foundation, and the piles
    are down to `enough` or to the fewest possible. The result is empty if the card is not placed.
    """
    if piles_needed(suit) > room:
        return ()
    enough = max(enough, piles_needed(suit))
    seen = {suit}
    queue: list[tuple[tuple[float, int], int, tuple[Suit, ...]]] = [(_disorder(suit), 0, (suit,))]
    placed: list[tuple[Suit, ...]] = []
    for _ in range(_MAX_ARRANGEMENTS):
        if not queue:
            break
        steps = heappop(queue)[2]
        up, down, piles, hand = steps[-1]
        if not hand:
            if len(piles) <= enough and not any(pile[-1] in (up + 1, down - 1) for pile in piles):
                return steps
            placed.append(steps)
        for after in moves(steps[-1], room):
            if after not in seen:
                seen.add(after)
                heappush(queue, (_disorder(after), -len(seen), (*steps, after)))
    return min(placed, key=lambda steps: _disorder(steps[-1]), default=())
