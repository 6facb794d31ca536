"""The screen's fixed areas, and the sizes that layouts are computed from, all in pixels."""

from pygame import Rect

from hw.events import HEIGHT, WIDTH

CARD_WIDTH, CARD_HEIGHT = CARD_SIZE = 55, 73
INDEX_HEIGHT = 13  # the rows at the top of a card that hold its rank and suit
SLIM_INDEX_HEIGHT = 9  # the same, in a crowded column
LARGE_INDEX_HEIGHT = 25  # the same, in large print
LARGE_INDEX_HEIGHTS = LARGE_INDEX_HEIGHT, 18, INDEX_HEIGHT  # as it is squashed in a long column

LINE = 14  # the height of text
LINE_PITCH = LINE + 1  # from the top of one line to the top of the next
LARGE = 2  # the scale of large text
MEDIUM = 20 / LINE  # the scale of words in large print, which have a font of their own
PLATE_HEIGHT = LINE + 2  # the height of a strip that holds one line of text

GAP = 4  # between things that belong together
WIDE_GAP = 6  # between panels, and between a dialog's buttons
MARGIN = 8  # inside a window
RIM = 6  # the width of a wooden tray's rim
BUTTON_HEIGHT = 36  # also the least width: 8 mm on a 7-inch screen, enough for a fingertip
HEADING_HEIGHT = 20

# From the bottom up: the bar of buttons, the help line, and the stage.
SCREEN = Rect(0, 0, WIDTH, HEIGHT)
BAR = Rect(0, 0, WIDTH, BUTTON_HEIGHT).move_to(bottom=HEIGHT)
HELP_LINE = Rect(0, 0, WIDTH, LINE).move_to(bottom=BAR.top)
HELP_ROOM = HELP_LINE.width - 2 * GAP  # the widest text that the help line takes
STAGE = Rect(0, 0, WIDTH, HELP_LINE.top)
