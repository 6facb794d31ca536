"""Moves, and their text form."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.errors import MalformedMoveError
from engine.position import kind

_PILE = r"(?:[tfcr][1-9][0-9]?|stock|waste|out)"
_TAKE = re.compile(rf"take(?: {_PILE}){{1,3}}")
_CARRY = re.compile(rf"(cheat )?({_PILE}) ({_PILE})(?: ([1-9][0-9]{{0,2}}))?")


class Move(NamedTuple):
    """One move: a verb, the piles that it names, and the number of cards that it carries.

    `turn` plays from the stock, and `redeal` starts another pass through the cards. `take` puts the
    top cards of its piles out of the game. `carry` moves cards from one pile to another, and
    `cheat` does the same regardless of the rules.
    """

    verb: Literal["turn", "redeal", "take", "carry", "cheat"]
    piles: tuple[str, ...] = ()
    size: int = 1

    @property
    def source(self) -> str:
        return self.piles[0]

    @property
    def target(self) -> str:
        return self.piles[-1]

    @property
    def builds(self) -> bool:
        """Whether the move carries a card to a foundation. A cheat does not count."""
        return self.verb == "carry" and kind(self.target) == "f"

    def __str__(self) -> str:
        words = [*self.piles] if self.verb == "carry" else [self.verb, *self.piles]
        return " ".join([*words, str(self.size)] if self.size > 1 else words)


TURN = Move("turn")
REDEAL = Move("redeal")


@lru_cache(maxsize=1024)
def carry(source: str, target: str, size: int = 1) -> Move:
    """Return the move that carries the top `size` cards of `source` onto `target`."""
    return Move("carry", (source, target), size)


def take(*piles: str) -> Move:
    """Return the move that takes the top cards of these piles out of the game.

    The piles are sorted, so that their order makes no difference. Sorting by length first puts t9
    before t22, and the waste last.
    """
    return Move("take", tuple(sorted(piles, key=lambda pile: (len(pile), pile))))


@lru_cache(maxsize=1024)
def parse_move(text: str) -> Move:
    """Return the move that a text describes, or raise MalformedMoveError.

    Letter case and spacing do not matter.
    """
    words = text.lower().split()
    text = " ".join(words)
    if text in ("turn", "redeal"):
        return TURN if text == "turn" else REDEAL
    if _TAKE.fullmatch(text):
        return take(*words[1:])
    if match := _CARRY.fullmatch(text):
        cheat, source, target, size = match.groups()
        if size == "1":
            raise MalformedMoveError("The number of cards is written only when above 1.")
        return Move("cheat" if cheat else "carry", (source, target), int(size or 1))
    raise MalformedMoveError("A move is turn, redeal, take A [B [C]], or [cheat] SRC DST [N].")
