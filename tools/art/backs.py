"""The pictures on the backs of the cards."""

import math
import random

import pygame

from kiosk.ui.ega.palette import (
    BLACK,
    BLUE,
    BROWN,
    DARK,
    FELT,
    GOLD,
    GREEN,
    GREY,
    MAROON,
    NAVY,
    PURPLE,
    RED,
    SKY,
    WHITE,
    YELLOW,
    blank,
)
from kiosk.ui.measures import CARD_HEIGHT, CARD_WIDTH
from tools.art.paint import blank_card, stamp
from tools.art.scenes import Point, blend, curve, figure, mirrored, outlined, shade, silhouette

_WIDTH, _HEIGHT = _SIZE = CARD_WIDTH - 4, CARD_HEIGHT - 4


def _sky(inks: str, horizon: int = _HEIGHT, stars: int = 0) -> pygame.Surface:
    scene = blank(_SIZE, BLACK)
    shade(scene, inks, lambda x, y: y / horizon)
    chance = random.Random(inks)
    for _ in range(stars):
        at = chance.randrange(_WIDTH), chance.randrange(horizon * 3 // 4)
        scene.set_at(at, chance.choice((WHITE, SKY, BLUE)))
    return scene


def _land(scene: pygame.Surface, inks: str, left: int, middle: int, right: int) -> None:
    """Everything below a curve from one side to the other, shaded downwards."""
    for x, (_, crest) in enumerate(curve((0, left), (0, middle), (0, right), _WIDTH - 1)):
        for y in range(round(crest), _HEIGHT):
            scene.set_at((x, y), blend(x, y, inks, (y - round(crest)) / 14))


def _sea(scene: pygame.Surface, inks: str, horizon: int) -> None:
    _land(scene, inks, horizon, horizon, horizon)
    chance = random.Random(horizon)
    for y in range(horizon + 2, _HEIGHT, 2):
        for x in range(-chance.randrange(12), _WIDTH, 15):
            length = chance.randint(2, 5)
            scene.fill(SKY, (x, y, length, 1))
            scene.fill(BLUE, (x + length, y + 1, length, 1))


def _ball(scene: pygame.Surface, inks: str, centre: Point, radius: int) -> None:
    """A sphere lit from the upper left."""
    ball = blank(_SIZE)
    pygame.draw.circle(ball, WHITE, centre, radius)
    light = centre[0] - radius / 3, centre[1] - radius / 3
    shade(ball, inks, lambda x, y: math.dist((x, y), light) / (1.5 * radius))
    scene.blit(ball)


def _pharaoh() -> pygame.Surface:
    scene = blank(_SIZE, BLUE)
    for x in range(3, _WIDTH - 2, 4):
        for y in 1, _HEIGHT - 2:
            scene.set_at((x, y), SKY)
    for y in range(4, _HEIGHT - 2, 4):
        for x in 1, _WIDTH - 2:
            scene.set_at((x, y), SKY)
    panel = scene.get_rect().inflate(-6, -6)
    scene.fill(GOLD, panel)
    scene.fill(NAVY, panel.inflate(-2, -2))
    corner = stamp("yoo.o oo... o.... ..... o....")
    for right in False, True:
        for low in False, True:
            at = _WIDTH - 9 if right else 4, _HEIGHT - 9 if low else 4
            scene.blit(pygame.transform.flip(corner, right, low), at)
    mask = outlined(mirrored(figure("pharaoh")))
    scene.blit(mask, mask.get_rect(center=panel.center))
    return scene


def _desert() -> pygame.Surface:
    scene = _sky("ppmmrrooy", 42)
    pygame.draw.circle(scene, YELLOW, (13, 21), 8)
    pygame.draw.circle(scene, WHITE, (13, 21), 6)
    for x, y, length in (1, 23, 13), (6, 24, 11), (14, 27, 10), (30, 11, 14), (36, 12, 12):
        scene.fill(RED, (x, y, length, 1))
    for x, top in (34, 20), (12, 35):
        for down in range(47 - top):
            ridge = down // 4
            course = down % 3 == 2
            scene.fill(NAVY if course else PURPLE, (x, top + down, down + 1, 1))
            pygame.draw.line(
                scene, MAROON if course else BROWN, (x - down, top + down), (x + ridge, top + down)
            )
            scene.set_at((x - down, top + down), YELLOW)
    _land(scene, "yyoooh", 46, 43, 47)
    _land(scene, "hmmpp", 63, 58, 64)
    scene.blit(figure("camel"), (13, 42))
    return scene


def _lighthouse() -> pygame.Surface:
    scene = _sky("nnnbbsi", 52, stars=18)
    for x in range(_WIDTH):
        out = abs(x - 19)
        for y in range(15 - out // 5, 17 + out // 5):
            if out < 12 or (x + y) % 2:
                scene.set_at((x, y), YELLOW)
    _sea(scene, "bbnn", 52)
    scene.blit(figure("rocks"), (1, 48))
    scene.blit(figure("lighthouse"), (10, 8))
    scene.blits([(figure("bird"), at) for at in ((35, 36), (41, 41))])
    return scene


def _castle() -> pygame.Surface:
    scene = _sky("knnppp", 50, stars=30)
    _ball(scene, "wwyyyo", (12, 12), 7)
    scene.blit(outlined(figure("castle")), (4, 15))
    _land(scene, "gfff", 54, 50, 54)
    for y, (x, _) in enumerate(curve((24, 0), (36, 0), (12, 0), 16), 53):
        for across in range(4 + (y - 53) // 2):
            scene.set_at((int(x) + across, y), blend(int(x) + across, y, "oohh", (y - 53) / 16))
    return scene


def _space() -> pygame.Surface:
    scene = _sky("kkkknp", 69, stars=50)
    ring = blank(_SIZE)
    for y in range(_HEIGHT):
        for x in range(_WIDTH):
            along, across = pygame.Vector2(x - 25.5, y - 19.5).rotate(-20)
            distance = math.hypot(along, across * 3.2)
            if 16 < distance < 24:
                (ring if across > 0 else scene).set_at((x, y), WHITE if distance < 20 else SKY)
    _ball(scene, "yyoorrmp", (26, 20), 13)
    scene.blit(ring)
    _ball(scene, "lllldddk", (46, 78), 22)
    for crater in (33, 63, 6, 3), (42, 59, 5, 3), (43, 65, 7, 3):
        pygame.draw.ellipse(scene, WHITE, pygame.Rect(crater).move(0, 1))
        pygame.draw.ellipse(scene, DARK, crater)
    _ball(scene, "wsbn", (39, 44), 4)
    scene.blit(outlined(mirrored(figure("rocket"))), (5, 33))
    return scene


def _ship() -> pygame.Surface:
    scene = _sky("bbbsssi", 50)
    for x, y, radius in (13, 9, 5), (19, 11, 4), (7, 11, 4), (24, 12, 2), (13, 12, 3):
        _ball(scene, "wwws", (x, y), radius)
    _sea(scene, "bnnn", 49)
    scene.blit(figure("ship"), (4, 17))
    scene.blits([(silhouette(figure("bird"), WHITE), at) for at in ((31, 6), (39, 10))])
    return scene


def _owl() -> pygame.Surface:
    scene = _sky("pppnn", stars=24)
    _ball(scene, "wwwwwl", (26, 26), 21)
    branch = curve((-2, 58), (24, 51), (52, 54), 12)
    pygame.draw.lines(scene, BLACK, False, branch, 6)
    pygame.draw.lines(scene, BROWN, False, branch, 3)
    leaf = outlined(stamp("..gg. .gggf ggfgf gfgff gfff. f...."))
    scene.blits([(leaf, at) for at in ((42, 45), (2, 48), (38, 54), (7, 56))])
    scene.blit(outlined(mirrored(figure("owl"))), (11, 16))
    return scene


def _goldfish() -> pygame.Surface:
    scene = _sky("sbbbbnn")
    _land(scene, "yooh", 61, 67, 60)
    for root, top in (4, 30), (9, 44), (14, 53), (38, 50), (43, 40), (47, 46):
        for y in range(top, 65):
            x = root + round(1.6 * math.sin(y / 3 + root))
            scene.fill(FELT, (x, y, 2 + (y > top + 3), 1))
            scene.fill(GREEN, (x, y, 1 + (y > top + 3), 1))
    for centre, radius in ((45, 23), 2), ((42, 16), 3), ((45, 7), 4):
        pygame.draw.circle(scene, WHITE, centre, radius, 1)
    scene.blit(stamp(".lll.... lwlld.ii llddkirm"), (21, 62))
    scene.blit(outlined(figure("goldfish"), NAVY), (6, 19))
    return scene


def _train() -> pygame.Surface:
    scene = _sky("bssiiy", 44)
    _land(scene, "ggf", 40, 32, 46)
    scene.fill(GREY, (0, 54, _WIDTH, 15))
    scene.fill(BLACK, (0, 53, _WIDTH, 1))
    scene.fill(WHITE, (0, 54, _WIDTH, 1))
    scene.fill(DARK, (0, 56, _WIDTH, 1))
    for x in range(3, _WIDTH, 16):
        pygame.draw.rect(scene, DARK, (x - 1, 58, 15, 20), border_radius=7)
        pygame.draw.rect(scene, NAVY, (x, 59, 13, 20), border_radius=6)
    for x, y, radius in (3, 8, 7), (12, 9, 7), (21, 11, 6), (28, 15, 5), (33, 20, 4), (36, 25, 3):
        _ball(scene, "wwwld", (x, y), radius)
    scene.blit(outlined(figure("train")), (2, 27))
    return scene


def _on_card(scene: pygame.Surface) -> pygame.Surface:
    for x in 0, _WIDTH - 1:
        for y in 0, _HEIGHT - 1:
            scene.set_at((x, y), WHITE)
    card = blank_card()
    card.blit(scene, (2, 2))
    return card


def pictures() -> dict[str, pygame.Surface]:
    scenes = _pharaoh, _desert, _lighthouse, _castle, _space, _ship, _owl, _goldfish, _train
    return {f"back/{number}": _on_card(scene()) for number, scene in enumerate(scenes)}
