"""Things that players do at a simulated cabinet, and what they leave in its export."""

from collections import Counter

from engine.games import game_named
from engine.solve import solve
from kiosk.rig.gestures import until
from tests.helpers.records import win_of

ELFER = win_of("elfer")


def win(cabinet, record=ELFER, seconds=60):
    cabinet.begin(record)
    cabinet.pass_time(seconds)
    cabinet.win(record)


def elfer_wins(count):
    game = game_named("elfer")
    lines = ((deal, solve(game, game.deal(deal), lambda: False).solution) for deal in range(1, 99))
    wins = [ELFER | {"deal": deal, "moves": [*map(str, line)]} for deal, line in lines if line]
    return wins[:count]


def tallies(cabinet, *keys):
    keys = keys or ("game", "played", "won")
    return [tuple(tally[key] for key in keys) for tally in cabinet.export()["statistics"]]


def scores(cabinet, *keys):
    return [tuple(row[key] for key in keys) for row in cabinet.export()["scores"]]


def leave(cabinet):
    cabinet.click((2, 2), (2, 2), button="right")


PUBLIC = '[cabinet]\npublic = true\n{}\n[service]\npin = "2580"\n'
CORNER = 4, 4


def coin(cabinet, closures=1):
    for _ in range(closures):
        cabinet.key("coin")
    until(lambda: cabinet.model.saved)
    return cabinet.state["credits"]


def knock(cabinet):
    cabinet.point(CORNER, "left")
    cabinet.pass_time(3)
    cabinet.point(CORNER)


def arranged(cabinet, game, rest, options=None, **piles):
    rules = game_named(game)
    piles = {name: piles.get(name, "").split() for name in rules.piles}
    used = Counter(card.upper() for cards in piles.values() for card in cards)
    piles[rest] = [*(Counter(rules.pack) - used).elements(), *piles[rest]]
    cabinet.start(game, options=options or {}, piles=piles)


def win_deal(cabinet):
    """Wins the deal on the table by the solver's line, with no wait for the cards."""
    play = cabinet.session.play
    for move in solve(play.game, play.position, lambda: False).solution:
        if not play.game.won(play.position):
            cabinet.gesture(str(move))


def keep_name(cabinet, name):
    """From the end of a game that has a high score."""
    cabinet.click("name")
    cabinet.type(name)
    cabinet.click("keep", "accept")
