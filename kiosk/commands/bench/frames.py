"""Measurements of what a frame costs, in milliseconds of CPU time."""

import time
from contextlib import closing
from math import cos, sin
from pathlib import Path
from random import Random
from statistics import median, quantiles

import pygame

from engine.game import Game
from engine.games import game_named
from engine.play import Play
from hw.events import LEFT
from kiosk.commands.bench.testbed import Testbed
from kiosk.model.play.advice.question import Question

_SAMPLES = 1500
_RING = pygame.Rect(100, 50, 440, 180)  # bounds the ellipse that a card is dragged round


def _percentile_99(times: list[float]) -> float:
    return quantiles(times, n=100)[-1]


def whole_screen(folder: Path) -> float:
    """Return the median cost of converting and scaling the whole screen.

    This is the baseline: what each frame would cost a program that redrew everything and did
    nothing else.
    """
    with closing(Testbed(folder, "whole")) as testbed:
        testbed.draw()
        picture, times = testbed.canvas.surface, []
        colours = pygame.Surface(picture.size, depth=32)
        large = pygame.transform.scale_by(colours, 3)
        for _ in range(200):
            start = time.thread_time()
            colours.blit(picture)
            pygame.transform.scale(colours, large.size, large)
            times.append(1000 * (time.thread_time() - start))
    return median(times)


def dragging(folder: Path) -> float:
    """Return the 99th percentile of a frame's cost while a card is being dragged."""
    with closing(Testbed(folder, "drag")) as testbed:
        testbed.start(Play(game_named("klondike"), 1))
        testbed.settle()
        testbed.point("t1", LEFT)
        ring = [
            (_RING.centerx + _RING.w / 2 * cos(n / 30), _RING.centery + _RING.h / 2 * sin(n / 30))
            for n in range(_SAMPLES)
        ]
        for x, y in ring:
            testbed.point((round(x), round(y)), LEFT)
        return _percentile_99(testbed.times[1:])


def playing(folder: Path, game: Game) -> tuple[float, float]:
    """Return the median and 99th percentile of an input event's cost, over random legal moves.

    The solver is kept busy with a hard deal meanwhile.
    """
    chance, hard = Random(1), Play(game_named("kingnace"), 1)
    question = Question(hard, 0)
    with closing(Testbed(folder, game.name)) as testbed:
        times = testbed.times
        while len(times) < _SAMPLES:
            play = Play(game, chance.randint(1, 10**6))
            testbed.start(play)
            testbed.settle()
            while testbed.app.navigator.top.name == "table" and len(times) < _SAMPLES:
                question = Question(hard, 0) if question.ended else question
                testbed.gesture(str(chance.choice(play.legal)))
                testbed.settle()
    question.cancel()
    return median(times), _percentile_99(times)
