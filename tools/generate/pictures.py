"""Takes the pictures for the README and the docs: `python -m tools.generate.pictures`."""

import random
import tempfile
from datetime import timedelta
from pathlib import Path

import pygame
from PIL import Image

from engine.games import game_named
from engine.moves import parse_move
from engine.play import Play
from engine.solve import solve
from hw.events import HEIGHT, WIDTH
from kiosk.model.money.audits import DAYS
from kiosk.model.play.rush import FreeRush
from kiosk.model.play.ways import ChosenDeal
from kiosk.rig.gestures import Json
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import CabinetSettings, CoinSettings, Config
from kiosk.ui.ega.palette import blank
from tools.harness.simulator import Simulator

_FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
_LOGO = str(Path(__file__).parents[2] / "tests" / "data" / "logo.png")
_FRAME = 0.04
_GLIDE = 6
_RUSH_MOVES = 14


def _image(surface: pygame.Surface) -> Image.Image:
    image = Image.frombytes("P", surface.size, pygame.image.tobytes(surface, "P"))
    image.putpalette([level for colour in surface.get_palette()[:16] for level in colour[:3]])
    return image


def _save(cabinet: Simulator, name: str) -> None:
    cabinet.settle()
    _image(cabinet.picture()).save(_FOLDER / f"{name}.png", optimize=True)


def _line(game: str, deal: int) -> list[str]:
    rules = game_named(game)
    return [str(move) for move in solve(rules, rules.deal(deal), lambda: False).solution]


class _Film(Simulator):
    """Its pointer glides, and every frame is kept."""

    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self.frames: list[Image.Image] = []

    def roll(self, seconds: float) -> None:
        for _ in range(round(seconds / _FRAME)):
            self.pass_time(_FRAME)
            self.frames.append(_image(self.picture()))

    def ask(self, request: Json) -> Json:
        start = pygame.Vector2(self.app.ui.mouse.at)
        if "pointer" in request and start != request["pointer"]:
            for step in range(1, _GLIDE + 1):
                x, y = start.smoothstep(request["pointer"], step / _GLIDE)
                self.mice.move(round(x), round(y))
                self.roll(_FRAME)
        return super().ask(request)


def _film(data: Path) -> None:
    film = _Film(data)
    film.roll(1.6)
    film.click("start")
    film.roll(1)
    for game, deal, moves in ("pyramid", 14, 7), ("klondike", 3, 8):
        film.model.dealer.leave()
        film.model.dealer.start(ChosenDeal(Play(game_named(game), deal)))
        film.roll(1.1)
        for move in _line(game, deal)[:moves]:
            film.gesture(move)
            film.roll(0.3)
    line, play = _line("towers", 1), Play(game_named("towers"), 1)
    while not play.game.finish(play.position):
        play.make(parse_move(line[len(play.moves)]))
    film.start("towers", 1, line[: len(play.moves) - 1])
    film.gesture(line[len(play.moves) - 1])
    film.roll(9)
    first, *rest = film.frames
    first.save(_FOLDER / "playing.gif", append_images=rest, duration=_FRAME * 1000, loop=0)
    film.close()


def _save_upright(cabinet: Simulator) -> None:
    cabinet.start("klondike", 3, _line("klondike", 3)[:24])
    cabinet.point((630, 290))
    above, below = cabinet.app.bands(HEIGHT)
    whole = blank((WIDTH, 3 * HEIGHT))
    for row, part in enumerate([above, cabinet.picture(), below]):
        whole.blit(part, (0, row * HEIGHT))
    _image(whole).save(_FOLDER / "upright.png", optimize=True)


def _stills(data: Path) -> None:
    coins = CoinSettings(1, currency="GBP", values={"coin": 50}, tiers={50: 1}, venue_share=40)
    config = Config(CabinetSettings(venue="The Corner Arcade"), coins)
    cabinet = Simulator(data)
    cabinet.click("start")
    cabinet.point((330, 60))
    _save(cabinet, "menu")
    cabinet.click("aids", "large")
    cabinet.point("speech")
    _save(cabinet, "aids")
    cabinet.click("large", "back", "games")
    cabinet.point("klondike")
    _save(cabinet, "games")
    for game, deal in ("pyramid", 14), ("klondike", 3), ("calculation", 1):
        cabinet.model.setup.change(large=game == "calculation")
        cabinet.start(game, deal, _line(game, deal)[:24])
        cabinet.pass_time(83)
        cabinet.point((630, 290))
        _save(cabinet, game)
    cabinet.model.setup.change(large=False)
    cabinet.model.dealer.start(FreeRush(game_named("tripeaks"), 1), confirmed=True)
    for move in _line("tripeaks", 1)[:_RUSH_MOVES]:
        cabinet.pass_time(1.5)
        cabinet.gesture(move)
    _save(cabinet, "rush")
    cabinet.file = OperatorFile(Config(CabinetSettings(venue="Elm Street Library", logo=_LOGO)))
    cabinet.restart()
    cabinet.point((630, 290))
    _save(cabinet, "logo")
    cabinet.file = OperatorFile(config)
    cabinet.restart()
    _save_upright(cabinet)
    chance, today = random.Random(1), cabinet.date
    for back in reversed(range(DAYS)):  # made-up takings, to show the chart
        cabinet.date = today - timedelta(back)
        for game in chance.choices(
            ["pyramid", "klondike", "astra", "elfer"], k=chance.randint(3, 20)
        ):
            sale = "credits_bought", "credits_used", "plays", f"plays/{game}"
            cabinet.model.ledger.count(**dict.fromkeys(sale, 1))
            value = chance.choice([20, 50, 50, 100, 200])
            by_card = {"cashless": 1, "cashless/200": 1, "money_cashless": value}
            paid = by_card if value == 200 else {"coins": 1, f"coins/{value}": 1}
            cabinet.model.ledger.count(money=value, **paid)
    cabinet.key("service")
    _save(cabinet, "service")
    for page in "prices", "audits", "collect":
        cabinet.click(page)
        cabinet.point((600, 338))
        _save(cabinet, page)
        cabinet.click("accept")
    cabinet.close()


def _first_start(data: Path) -> None:
    cabinet = Simulator(data / "made-first")
    cabinet.data, cabinet.helper = data / "new", data / "helper"
    cabinet.restart()
    cabinet.click("start", "language-en", "accept")
    cabinet.point("kiosk")
    _save(cabinet, "first-start")
    cabinet.close()


if __name__ == "__main__":
    _FOLDER.mkdir(exist_ok=True)
    for take in _film, _stills, _first_start:
        with tempfile.TemporaryDirectory() as folder:
            take(Path(folder))
