import json

import pygame

from kiosk.ui.ega.sheet import INDEX, SHEET
from tools.art import splash
from tools.art.sheet import draw

sheet, places = draw()
pygame.image.save(sheet, SHEET)
lines = (f"{json.dumps(name)}: {json.dumps(place)}" for name, place in sorted(places.items()))
INDEX.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
splash.save()
