"""TriPeaks' table: the three peaks, over the stock and the waste."""

from engine.games.tripeaks import COVERS, PLACES, is_free
from engine.position import Position
from kiosk.screens.table.layout import ONE_RANK, STOCK, WASTE, Layout
from kiosk.screens.table.spot import Spot, row

_FOOT = Spot(x=13, y=118, mark=None)  # the first card of the peaks' bottom row
_GAP, _RISE = 7, 38
_STOCK_X, _WASTE_X, _LOWER_Y = 252, 333, 222


class TriPeaksLayout(Layout):
    lessons = {"waste": ONE_RANK}

    def arrange(self) -> dict[str, Spot]:
        spots = row(tuple(place for place in PLACES if not COVERS[place]), _FOOT, _GAP)
        for place in filter(COVERS.get, reversed(PLACES)):
            left, right = map(spots.__getitem__, COVERS[place])
            spots[place] = left._replace(x=(left.x + right.x) // 2, y=left.y - _RISE)
        return {place: spots[place] for place in PLACES} | {
            "stock": Spot(_STOCK_X, _LOWER_Y, "spent", STOCK),
            "waste": Spot(_WASTE_X, _LOWER_Y, label=WASTE),
        }

    def shows_faces(self, position: Position, pile: str) -> bool:
        return is_free(position, pile) if pile in PLACES else pile != "stock"

    def in_play(self, position: Position, pile: str) -> bool:
        return pile not in PLACES or (bool(position.piles[pile]) and is_free(position, pile))

    def gives(self, pile: str) -> bool:
        return pile != "waste"
