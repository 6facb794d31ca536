"""What a frame costs, in milliseconds of CPU."""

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
from kiosk.advice.question import Question
from kiosk.bench.stage import Stage

_SAMPLES = 1500


def _percentile_99(times: list[float]) -> float:
    return quantiles(times, n=100)[-1]


def whole_screen(folder: Path) -> float:
    """What a program would pay for each frame if it drew everything, and did nothing else."""
    with closing(Stage(folder, "whole")) as stage:
        stage.draw()
        picture, times = stage.canvas.surface, []
        colours = pygame.Surface(picture.size, depth=32)
        large = pygame.transform.scale_by(colours, 3)
        for _ in range(200):
            start = time.thread_time()
            colours.blit(picture)
            pygame.transform.scale(colours, large.size, large)
            times.append(1000 * (time.thread_time() - start))
    return median(times)


def dragging(folder: Path) -> float:
    with closing(Stage(folder, "drag")) as stage:
        stage.app.dealer.start(Play(game_named("klondike"), 1))
        stage.settle()
        stage.point(stage.middle("t1"), True)
        ring = [(320 + 220 * cos(n / 30), 140 + 90 * sin(n / 30)) for n in range(_SAMPLES)]
        return _percentile_99([stage.point((round(x), round(y)), True) for x, y in ring])


def playing(folder: Path, game: Game) -> tuple[float, float]:
    """The median and the 99th percentile, over every event of random legal moves."""
    chance, times = Random(1), list[float]()
    hard = Play(game_named("kingnace"), 1)
    question = Question(hard, 0)
    with closing(Stage(folder, game.name)) as stage:
        while len(times) < _SAMPLES:
            play = stage.app.dealer.start(Play(game, chance.randint(1, 10**6))).play
            stage.settle()
            while stage.app.screen.name == "table" and len(times) < _SAMPLES:
                question = Question(hard, 0) if question.answer else question
                times += stage.make(chance.choice(play.legal))
                stage.settle()
    question.cancel()
    return median(times), _percentile_99(times)
