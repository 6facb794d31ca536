"""Moves, and their text form."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.errors import MalformedMoveError
from engine.position import kind

_PILE = r"(?:[tfc][1-9][0-9]?|stock|waste|out)"
_TAKE = re.compile(rf"take(?: {_PILE}){{1,3}}")
_CARRY = re.compile(rf"(cheat )?({_PILE}) ({_PILE})(?: ([1-9][0-9]{{0,2}}))?")


class Move(NamedTuple):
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
        """Whether it puts a card on a foundation."""
        return self.verb == "carry" and kind(self.target) == "f"

    def __str__(self) -> str:
        words = [*self.piles] if self.verb == "carry" else [self.verb, *self.piles]
        return " ".join([*words, str(self.size)] if self.size > 1 else words)


TURN = Move("turn")
REDEAL = Move("redeal")


@lru_cache(maxsize=1024)
def carry(source: str, target: str, size: int = 1) -> Move:
    return Move("carry", (source, target), size)


def take(*piles: str) -> Move:
    """Sorting by length first puts t9 before t22, and the waste last."""
    return Move("take", tuple(sorted(piles, key=lambda pile: (len(pile), pile))))


@lru_cache(maxsize=1024)
def parse_move(text: str) -> Move:
    """Letter case and spacing do not matter."""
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
