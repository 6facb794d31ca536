"""Places the 640x350 picture on a screen, and converts coordinates between the two."""

from math import floor

from pygame import Rect

from hw.events import HEIGHT, WIDTH
from hw.settings import Picture

Place = tuple[float, float]  # fractions of a width and a height

# Automatic scaling uses a whole scale if that keeps this share of the largest picture's area.
_LEAST_FILL = 0.9
_LOWEST_BAND, _BAND_STEP = 200, 50  # in the picture's pixels
_BAND_TOLERANCE = 0.03  # how far outside a touch still hits the picture, as a share of its height


def _turned(place: Place, degrees: int) -> Place:
    """Rotate a place in the unit square clockwise by a multiple of 90 degrees."""
    x, y = place
    for _ in range(degrees // 90 % 4):
        x, y = 1 - y, x
    return x, y


class Viewport:
    """The picture's rectangle on a screen, and the height of any bands above and below it.

    Bands are extra pictures that use the spare room on a tall screen. `whole` says that the scale
    is a whole number, and `smooth` that pixels are averaged when they are scaled.
    """

    def __init__(self, size: tuple[int, int], picture: Picture) -> None:
        self.size, self.picture = size, picture
        width, height = (HEIGHT, WIDTH) if picture.rotation % 180 else (WIDTH, HEIGHT)
        room = [side - 2 * (side * picture.margin // 100) for side in size]
        scale = min(room[0] / width, room[1] / height)
        auto = picture.scaling == "auto"
        whole_fills = auto and (floor(scale) / scale) ** 2 >= _LEAST_FILL
        if scale >= 1 and (picture.scaling == "integer" or whole_fills):
            scale = floor(scale)
        spare = int(room[0 if picture.rotation % 180 else 1] / scale - HEIGHT) // 2
        self.band = min(spare - spare % _BAND_STEP, HEIGHT) if auto and spare >= _LOWEST_BAND else 0
        if picture.scaling != "fill":
            room = [max(round(width * scale), 1), max(round(height * scale), 1)]
        self.rect = Rect((size[0] - room[0]) // 2, (size[1] - room[1]) // 2, *room)
        self.whole = self.rect.width % width == 0 and self.rect.height % height == 0
        shrinks = self.rect.width < width or self.rect.height < height
        self.smooth = shrinks or (auto and not self.whole)

    def _pixel(self, x: float, y: float) -> Place:
        """Convert a point in the picture's pixels to the screen's pixels, without rounding."""
        across, down = _turned((x / WIDTH, y / HEIGHT), self.picture.rotation)
        return self.rect.x + across * self.rect.width, self.rect.y + down * self.rect.height

    def cover(self, part: Rect) -> Rect:
        """Return the rectangle of the screen that shows this part of the picture."""
        (x1, y1), (x2, y2) = self._pixel(*part.topleft), self._pixel(*part.bottomright)
        covered = Rect(round(x1), round(y1), round(x2) - round(x1), round(y2) - round(y1))
        covered.normalize()
        return covered

    def to_screen(self, point: tuple[int, int]) -> Place:
        """Return the place on the screen of the middle of one of the picture's pixels."""
        x, y = self._pixel(point[0] + 0.5, point[1] + 0.5)
        return x / self.size[0], y / self.size[1]

    def _unturned(self, place: Place) -> Place:
        """Convert a place on the screen to fractions of the upright picture, without clamping."""
        across = (place[0] * self.size[0] - self.rect.x) / self.rect.width
        down = (place[1] * self.size[1] - self.rect.y) / self.rect.height
        return _turned((across, down), -self.picture.rotation)

    def on_a_band(self, place: Place) -> bool:
        """Return whether there are bands and this place is well above or below the picture."""
        return bool(self.band) and abs(self._unturned(place)[1] - 0.5) > 0.5 + _BAND_TOLERANCE

    def to_picture(self, place: Place) -> tuple[int, int]:
        """Return the picture's pixel at a place on the screen, or the nearest if in the border."""
        x, y = self._unturned(place)
        return min(max(floor(x * WIDTH), 0), WIDTH - 1), min(max(floor(y * HEIGHT), 0), HEIGHT - 1)


UNSCALED = Viewport((WIDTH, HEIGHT), Picture())
