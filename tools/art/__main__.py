import json

import pygame

from kiosk.ui.ega.sheet import BACKDROPS, INDEX, SHEET
from tools.art import splash, title
from tools.art.sheet import draw

sheet, places = draw()
pygame.image.save(sheet, SHEET)
lines = (f"{json.dumps(name)}: {json.dumps(place)}" for name, place in sorted(places.items()))
INDEX.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
splash.save()
BACKDROPS.mkdir(exist_ok=True)
for name, picture in title.backdrops().items():
    pygame.image.save(picture, BACKDROPS / f"{name}.png")
