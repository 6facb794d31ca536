"""The rules for the names that players give themselves."""

from collections.abc import Iterable
from enum import Enum, auto


class NameRefusal(Enum):
    """A reason why a name cannot be used."""

    BLOCKED = auto()
    TAKEN = auto()
    ADVISED = auto()  # the player of that name has had advice on this deal
    FULL = auto()  # the cabinet has no room for another player


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, words.casefold()))


def is_blocked(name: str, words: Iterable[str]) -> bool:
    """Return whether a name contains a blocked word, ignoring case, spaces and punctuation."""
    return any(word in _letters(name) for word in filter(None, map(_letters, words)))
