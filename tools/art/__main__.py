import json

import pygame

from kiosk.ui.ega.sheet import BACKDROPS, FOLDER
from tools.art import splash, title
from tools.art.sheet import sheets

for name, (sheet, places) in sheets().items():
    pygame.image.save(sheet, FOLDER / f"{name}.png")
    lines = (f"{json.dumps(key)}: {json.dumps(place)}" for key, place in sorted(places.items()))
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
for name, picture in title.backdrops().items():
    pygame.image.save(picture, BACKDROPS / f"{name}.png")
splash.save()
