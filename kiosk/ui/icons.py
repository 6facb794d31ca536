"""The signs on buttons that have no room for a word. They are private characters of the font."""

UNDO, REDO, PAUSE, HELP, EYE = map(chr, range(0xE000, 0xE005))
