"""The life of a game: which events take it from one stage to another."""

from enum import Enum, auto

from kiosk.storage.schema import Stage

__all__ = ["Stage", "Step", "after"]


class Step(Enum):
    """Something that happens to a game."""

    MOVE = auto()
    LEAVE = auto()
    WIN = auto()
    SHOW = auto()  # the machine makes the winning move
    RUN_OUT = auto()  # a Rush ends, by its clock or by being given up


_ENDINGS = {Step.WIN: Stage.WON, Step.SHOW: Stage.SHOWN}
_TRANSITIONS = {
    Stage.FRESH: {Step.LEAVE: Stage.LEFT, Step.RUN_OUT: Stage.TIME_UP, **_ENDINGS},
    Stage.LEFT: {Step.MOVE: Stage.RESUMED, **_ENDINGS},
    Stage.RESUMED: {Step.LEAVE: Stage.LEFT, **_ENDINGS},
}


def after(stage: Stage, step: Step) -> Stage:
    """Return the stage that a step leads to, which is the same one if the step changes nothing.

    Nothing leads on from a win, so undoing its last move and making it again counts no second one.
    """
    return _TRANSITIONS.get(stage, {}).get(step, stage)
