"""Whether a stick can use every target."""

from pygame import Rect

from hw.inputs.stepping import DIRECTIONS, cut_off, step


def unreachable(rects):
    """Return the rectangles that a stick cannot use.

    Either the stick cannot get to them and back, or a later rectangle covers their centre.
    """
    centres = [rect.center for rect in rects]
    routes = [
        {way: centres.index(step(rects, centre, way)) for way in DIRECTIONS} for centre in centres
    ]
    lost = cut_off(routes)
    return [
        rect
        for index, rect in enumerate(rects)
        if index in lost or Rect(rect.center, (1, 1)).collidelist(rects[index + 1 :]) >= 0
    ]
