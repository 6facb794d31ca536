"""What the cabinet is being used for."""

from enum import Enum, auto


class Mode(Enum):
    TITLE = auto()  # waiting for a player
    ATTRACT = auto()
    MENU = auto()  # a player is choosing
    GAME = auto()  # a game is on the table
    SERVICE = auto()
