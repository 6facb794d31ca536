"""What the engine refuses. Each message names the cause."""

import json


class RecordError(ValueError):
    """A record, or a part of one, cannot be played."""


class MalformedMoveError(RecordError):
    """The text is no move in any game."""


class IllegalMoveError(RecordError):
    """The rules forbid the move in this position."""

    def __init__(self, sentence: str, figure: int | None = None) -> None:
        """A `figure` goes where the sentence has `{}`. Both are kept, for translation."""
        super().__init__(sentence if figure is None else sentence.format(figure))
        self.sentence, self.figure = sentence, figure


def quote(value: object) -> str:
    """Somebody's input as it may stand in a message: escaped, and short."""
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:37] + "..."
