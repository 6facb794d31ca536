"""Seeded monkeys."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from hw.events import Pointer
from kiosk.screens.table.screen import TableScreen
from tests.helpers.playing import scores, tallies, win
from tests.helpers.records import VARIANTS
from tools.endurance.soak import soak
from tools.harness.monkey import KEYS, antics


def let_loose(cabinet, seed, pointer_events, keys):
    """Yields after each event."""
    chance = Random(seed)
    for number, event in enumerate(
        antics(cabinet.app.navigator, chance, keys, avoid=["restart", "shutdown"])
    ):
        cabinet.time += chance.choice([0, 0.01, 0.05, 0.4]) + 70 * (number % 5000 == 4999)
        cabinet.app.handle(event)
        if number % 5 == 0:
            cabinet.draw()
        yield
        pointer_events -= isinstance(event, Pointer)
        if not pointer_events:
            return


@pytest.mark.parametrize("seed", range(4))
def test_a_quarter_of_100_000_random_pointer_events_raises_nothing_and_loses_no_card(cabinet, seed):
    seen = set()
    for _ in let_loose(cabinet, seed, 25_000, [*KEYS * 3, "coin", "service"]):
        seen.add((screen := cabinet.top).name)
        if isinstance(screen, TableScreen):
            pack = Counter(screen.session.game.pack)
            assert Counter(map(str.upper, chain(*cabinet.piles.values()))) == pack
            assert Counter(card.card for card in screen.view.scene.cards) == pack
    assert seen >= {"menu", "table", "setup", "statistics", "scores", "help", "pause", "service"}


def test_in_public_a_monkey_never_gets_out_or_erases_anything(cabinet):
    cabinet.configure(
        '[cabinet]\npublic = true\n[coins]\nper_game = 1\n[service]\npin = "25802580"'
    )
    win(cabinet, seconds=1)
    keys = [*KEYS, "coin", "coin", "exit", "calibration", "mapping"]
    played = Counter()  # by player
    for _ in let_loose(cabinet, 9, 15_000, keys):
        assert cabinet.app.running
        assert not cabinet.in_service
        now = sum(cabinet.model.statistics.of(game).played for game in VARIANTS)
        assert now >= played[cabinet.model.roster.present]
        played[cabinet.model.roster.present] = now
    assert ("elfer", 1) in scores(cabinet, "game", "seconds")
    assert dict(tallies(cabinet, "game", "won"))["elfer"] >= 1


def test_the_soak_runs(tmp_path):
    assert len(soak(tmp_path, hours=0.1)) == 1
