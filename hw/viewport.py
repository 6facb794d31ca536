"""Where the 640x350 picture lies on a screen, and the way back from the screen to the picture."""

from math import floor

from pygame import Rect

from hw.events import HEIGHT, WIDTH
from hw.settings import Picture

Place = tuple[float, float]  # fractions of a width and a height


def _turned(place: Place, degrees: int) -> Place:
    x, y = place
    for _ in range(degrees // 90 % 4):
        x, y = 1 - y, x
    return x, y


class Viewport:
    def __init__(self, size: tuple[int, int], picture: Picture) -> None:
        self.size, self.picture = size, picture
        width, height = (HEIGHT, WIDTH) if picture.rotation % 180 else (WIDTH, HEIGHT)
        room = [side - 2 * (side * picture.margin // 100) for side in size]
        scale = min(room[0] / width, room[1] / height)
        if picture.scaling == "integer" and scale >= 1:
            scale = floor(scale)
        if picture.scaling != "fill":
            room = [max(round(width * scale), 1), max(round(height * scale), 1)]
        self.rect = Rect((size[0] - room[0]) // 2, (size[1] - room[1]) // 2, *room)
        self.whole = self.rect.width % width == 0 and self.rect.height % height == 0
        self.shrinks = self.rect.width < width or self.rect.height < height

    def _pixel(self, x: float, y: float) -> Place:
        across, down = _turned((x / WIDTH, y / HEIGHT), self.picture.rotation)
        return self.rect.x + across * self.rect.width, self.rect.y + down * self.rect.height

    def cover(self, part: Rect) -> Rect:
        """The screen's pixels that show this part of the picture."""
        (x1, y1), (x2, y2) = self._pixel(*part.topleft), self._pixel(*part.bottomright)
        covered = Rect(round(x1), round(y1), round(x2) - round(x1), round(y2) - round(y1))
        covered.normalize()
        return covered

    def to_screen(self, point: tuple[int, int]) -> Place:
        x, y = self._pixel(point[0] + 0.5, point[1] + 0.5)
        return x / self.size[0], y / self.size[1]

    def to_picture(self, place: Place) -> tuple[int, int]:
        """A place in the black border gives the nearest pixel."""
        across = (place[0] * self.size[0] - self.rect.x) / self.rect.width
        down = (place[1] * self.size[1] - self.rect.y) / self.rect.height
        x, y = _turned((across, down), -self.picture.rotation)
        return min(max(floor(x * WIDTH), 0), WIDTH - 1), min(max(floor(y * HEIGHT), 0), HEIGHT - 1)


UNSCALED = Viewport((WIDTH, HEIGHT), Picture())
