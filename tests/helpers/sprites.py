"""Finding things among what a cabinet draws."""

from pygame.image import tobytes

from kiosk.ui.ega.sheet import picture


def where_drawn(cabinet, card):
    """Each place that shows a card's face in the usual print, found by its pixels."""
    face = picture(f"card/{card}")
    return [
        at
        for image, at in cabinet.app.sprites()
        if image.size == face.size and tobytes(image, "RGB") == tobytes(face, "RGB")
    ]
