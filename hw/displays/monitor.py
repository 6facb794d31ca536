"""The place where the picture is shown, which outlasts any one display."""

from typing import TYPE_CHECKING

from hw.settings import Picture
from hw.viewport import UNSCALED, Viewport

if TYPE_CHECKING:
    from hw.displays.base import Display


class Monitor:
    """Stands for the display, which may come late, go away, and come back as another."""

    def __init__(self) -> None:
        self.display: Display | None = None

    def is_window(self) -> bool:
        """Return whether the picture is in a window on a desktop."""
        return self.display is not None and not self.display.console

    def viewport(self) -> Viewport:
        """Return where the picture is on the screen, which is unscaled while there is none."""
        return self.display.viewport if self.display else UNSCALED

    def adjust(self, picture: Picture) -> None:
        """Change the scaling, rotation and margin of the display, if there is one."""
        if self.display:
            self.display.adjust(picture)
