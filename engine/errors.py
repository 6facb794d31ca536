"""The errors with which the engine refuses a record or a move. Each message names the cause."""

import json


class RecordError(ValueError):
    """A record, or a part of one, cannot be played."""


class MalformedMoveError(RecordError):
    """The text is not a move in any game."""


class IllegalMoveError(RecordError):
    """The rules forbid the move in this position."""

    def __init__(self, sentence: str, figure: int | None = None) -> None:
        """Build the message by putting `figure`, if given, where `sentence` has `{}`.

        The sentence and the figure are also kept apart, so that the sentence can be translated.
        """
        super().__init__(sentence if figure is None else sentence.format(figure))
        self.sentence, self.figure = sentence, figure


class GameFileError(RecordError):
    """A game file describes no game."""

    def __init__(self, key: str, reason: str) -> None:
        """Name the `key` that is at fault, unless that is empty."""
        super().__init__(f"{key[:40]}: {reason}" if key else reason)


def quote(value: object) -> str:
    """Return a user's input escaped and shortened, so that it is safe to put in a message."""
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:37] + "..."
