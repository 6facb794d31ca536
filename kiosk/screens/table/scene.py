"""One position as it stands on the screen: its cards, what lies under them, and its targets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise

from pygame import Rect

from engine.described import DescribedGame
from engine.moves import REDEAL, Move
from engine.position import Position, kind
from kiosk.i18n.translator import Translator
from kiosk.screens.shared.wording import card_name
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.layout import Layout, View
from kiosk.ui import icons
from kiosk.ui.buttons import Target
from kiosk.ui.cards import PlacedCard, around, card_sprites, cloth_colour
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import BLACK, NAVY, WHITE, YELLOW
from kiosk.ui.ega.sheet import picture
from kiosk.ui.geometry import bottom_of, grid, inset, right_of, top_of, trimmed
from kiosk.ui.measures import INDEX_HEIGHT, LINE, SCREEN, SLIM_INDEX_HEIGHT, STAGE

_BADGE_WIDTH, _SEAM = 25, 5


def grip_of(target: str) -> Grip:
    """Return the cards that a target's id names, such as "t3:2" for the top two of pile t3."""
    pile, _, size = target.partition(":")
    return Grip("stock" if pile == "redeal" else pile, int(size or 1))


class Scene:
    """A position laid out, with the chosen cards lifted.

    A scene never changes, so it caches what it works out.
    """

    def __init__(
        self,
        layout: Layout,
        position: Position,
        chosen: list[Grip],
        _: Translator,
    ) -> None:
        self.layout, self.position, self._ = layout, position, _
        self.cards, self._chosen = layout.place(position, chosen), chosen
        self._sprites: dict[Grip | None, list[Sprite]] = {}
        self.piles: dict[str, list[PlacedCard]] = defaultdict(list)
        for card in self.cards:
            self.piles[card.pile].append(card)

    def sprites(self, without: Grip | None) -> list[Sprite]:
        """Return the sprites of the cards at rest, leaving out the dragged ones in `without`."""
        if without not in self._sprites:
            gone = self.piles[without.pile][-without.size :] if without else []
            cards = (card for card in self.cards if card not in gone)
            self._sprites[without] = card_sprites(cards, self.layout.settings)
        return self._sprites[without]

    def area(self, pile: str) -> Rect:
        """Return the rectangle around a pile's place and all its cards."""
        cards = self.piles[pile]
        return self.layout.spots[pile].rect.unionall([card.rect for card in cards[:1] + cards[-1:]])

    def top(self, pile: str, size: int = 1) -> Rect:
        """Return the rectangle around a pile's top `size` cards, or its place if it is empty."""
        cards = self.piles[pile][-size:]
        return around(cards).clip(STAGE) if cards else self.layout.spots[pile].rect

    def frame(self, pile: str, size: int = 1) -> Rect:
        """Return the rectangle in which to outline a pile's top cards.

        This is the rectangle of `top`, trimmed where the outline would otherwise cut into the rank
        and suit of the card underneath.
        """
        rect, under = self.top(pile, size), self.face_up_column(pile)[:-size]
        tight = under and rect.y - under[-1].at[1] < INDEX_HEIGHT + panels.OUTLINE
        return trimmed(rect, top=panels.OUTLINE) if tight else rect

    @property
    def lifted(self) -> list[Rect]:
        """The rectangles around the chosen cards, with one for all that wait in the same place."""
        cards = self.cards[len(self.cards) - sum(grip.size for grip in self._chosen) :]
        return [around([*together]) for _, together in groupby(cards, lambda card: card.pile)]

    def in_play(self, pile: str) -> bool:
        return self.layout.in_play(self.position, pile)

    def holds(self, grip: Grip) -> bool:
        """Return whether these cards lie on their pile, and so can be dragged."""
        return 0 < len(self.piles[grip.pile]) == len(self.position.piles.get(grip.pile, ()))

    def hides(self, grip: Grip) -> bool:
        """Return whether these cards lie face down."""
        return not self.layout.shows_faces(self.position, grip.pile)

    def card_at(self, point: Point) -> PlacedCard | None:
        return next((card for card in self.cards[::-1] if card.rect.collidepoint(point)), None)

    def most_overlapped(self, rect: Rect, piles: Iterable[str]) -> str | None:
        """Return the one of `piles` that `rect` overlaps most, or None if it overlaps none."""
        shared = {pile: rect.clip(self.area(pile)) for pile in piles}
        sizes = {pile: part.width * part.height for pile, part in shared.items() if part}
        return max(sizes, key=lambda pile: sizes[pile], default=None)

    def touched_by(self, move: Move) -> list[Rect]:
        """Return the rectangles to outline for a move that has just been made."""
        if move.verb == "take":
            pile = "out"
        else:
            pile = move.target if move.piles else "stock" if move == REDEAL else "waste"
        return [self.frame(pile, move.size)] if pile in self.layout.spots else []

    def involved_in(self, move: Move) -> list[Rect]:
        """Return the rectangles where a move that is yet to be made begins and ends."""
        if not move.piles:
            return [self.layout.redeal_button() or self.top("stock")]
        if move.verb == "take":
            return [self.top(pile, move.piles.count(pile)) for pile in move.piles]
        return [self.frame(move.source, move.size), self.frame(move.target)]

    @cached_property
    def _can_redeal(self) -> bool:
        return REDEAL in self.layout.game.legal(self.position)

    @property
    def cloth(self) -> Sprite:
        return panels.block(SCREEN, BLACK) if self.layout.settings.contrast else panels.felt()

    @cached_property
    def backdrop(self) -> list[Sprite]:
        """The sprites under the cards: the cloth, decorations, empty places and piles' labels."""
        view = View(self.position, self.cards)
        sprites = [self.cloth, *self.layout.decorate(view, self._)]
        for pile, spot in self.layout.spots.items():
            if mark := "redeal" if pile == "stock" and self._can_redeal else spot.mark:
                sprites.append((picture(f"place/{mark}"), (spot.x, spot.y)))
            if spot.label:
                words = self._(spot.label).format(spot.count(self.position.piles[pile]))
                most = "0" if spot.bundles.step else "00"
                box = spot.plate(text.width(self._(spot.label).format(most)))
                sprites += panels.plate(box), text.label(words, box, WHITE)
            if spot.tally:
                number, box = str(len(self.position.piles[pile])), spot.tally_plate
                sprites += panels.plate(box), text.label(number, inset(box, -1, 0), WHITE)
        return sprites

    def face_up_column(self, pile: str) -> list[PlacedCard]:
        """Return a column's face-up cards, or none for a pile that is not spread downwards."""
        spread = self.layout.spots[pile].down
        return [card for card in self.piles[pile] if card.face_up] if spread else []

    def squared(self, pile: str) -> int:
        """Return how many cards of a column cannot be read, for lack of room."""
        cards = self.face_up_column(pile)
        return sum(over.at[1] <= card.at[1] for card, over in pairwise(cards))

    def is_crowded(self, pile: str) -> bool:
        """Return whether a column has cards that cannot be read in the print that is wanted."""
        steps = (over.at[1] - card.at[1] for card, over in pairwise(self.face_up_column(pile)))
        return any(step < (INDEX_HEIGHT if self.layout.settings.large else 1) for step in steps)

    @cached_property
    def badges(self) -> list[Sprite]:
        """The sprites that mark crowded columns, and count the cards of some piles.

        A badge counts the unreadable cards at a column's head. A column that reaches up over
        another pile gets a strip of cloth above it.
        """
        sprites: list[Sprite] = []
        for pile, spot in self.layout.spots.items():
            cards = self.face_up_column(pile)
            if (
                cards and cards[0].at[1] < spot.y - _SEAM
            ):  # without a gap, the column would merge with the pile that it overlaps
                gap = top_of(cards[0].rect, _SEAM).move(0, -_SEAM)
                sprites.append(panels.block(gap, cloth_colour(self.layout.settings)))
            if squared := self.squared(pile):
                box = right_of(top_of(cards[0].rect, LINE), _BADGE_WIDTH)
                sprites += panels.block(box, NAVY), text.label(f"+{squared}", box, WHITE)
            elif self.is_crowded(pile):
                box = right_of(top_of(cards[0].rect, LINE), _BADGE_WIDTH)
                sprites += panels.block(box, NAVY), text.label(icons.EYE, box, YELLOW)
            if spot.counted:
                sprites += self._count_badge(pile)
        return sprites

    def _count_badge(self, pile: str) -> list[Sprite]:
        """Return the badge with a pile's count, which is at its head if its foot is covered."""
        spot, spots = self.layout.spots[pile], self.layout.spots.values()
        count = spot.count(self.position.piles[pile])
        box = right_of(bottom_of(inset(spot.rect, 2), LINE), _BADGE_WIDTH)
        if is_covered := len(box.collidelistall([each.rect for each in spots])) > 1:
            box.top = spot.y + 2
        if count < 2 or (is_covered and self.layout.settings.large):  # a large suit is at the head
            return []
        return [panels.block(box, NAVY), text.label(str(count), box, WHITE)]

    def targets(self, hand: Hand) -> list[Target]:
        """Return a target for each card or run that can be pointed at."""
        targets: list[Target] = []
        for pile in self.layout.spots:
            if hand.cheating or self.in_play(pile):
                targets += self._pile_targets(pile, hand)
        return _uncovered(targets)

    def _pile_targets(self, pile: str, hand: Hand) -> Iterator[Target]:
        """Yield a target for each run that can be lifted from a pile, and one for its top."""
        cards, unreadable = self.piles[pile], []
        for size in range(self._liftable(pile, hand), 1, -1):
            card, cover = cards[-size], cards[1 - size]
            if (height := cover.at[1] - card.at[1]) > 0:
                yield Target(f"{pile}:{size}", top_of(card.rect, height))
            elif hand.moves(Grip(pile, size)):
                unreadable.append(size)
        if unreadable:  # a run that begins under the badge is lifted by the badge
            badge = right_of(top_of(cards[-unreadable[0]].rect, SLIM_INDEX_HEIGHT), _BADGE_WIDTH)
            shares = grid(
                badge.move_to(width=max(_BADGE_WIDTH // len(unreadable), 1)),
                len(unreadable),
                _BADGE_WIDTH,
            )
            yield from map(Target, (f"{pile}:{size}" for size in unreadable), shares)
        name = "redeal" if pile == "stock" and self._can_redeal else pile
        yield Target(name, self.top(pile))

    def _liftable(self, pile: str, hand: Hand) -> int:
        """Return how many cards can be lifted from a pile together."""
        if kind(pile) != "t" or not self.layout.spots[pile].down:
            return 1
        if hand.cheating:
            return sum(card.face_up for card in self.piles[pile])
        return self.layout.game.run(self.position, pile)

    def _pass_words(self) -> str:
        """Return which pass through the stock this is, if the game allows only a few."""
        game = self.layout.game
        passes = game.rules.passes if isinstance(game, DescribedGame) else 0
        return self._("Pass {} of {}.").format(self.position.redeals + 1, passes) * (passes > 1)

    def help_on(self, grip: Grip) -> str:
        """Return the help line for the cards, or the empty place, under the pointer."""
        _, pile, reasons = self._, grip.pile, self.layout.game.reasons
        card = self.piles[pile][-grip.size] if self.piles[pile] else None
        if pile in self.layout.pile_help:
            return _(self.layout.pile_help[pile])
        if pile == "stock" and not (card and card.face_up):
            words = _("The stock: choose it to turn.") if card else _("The stock is empty.")
            if self._can_redeal:
                words = _("This turns the waste over, to go through it again.")
            return f"{self._pass_words()} {words}".strip()
        if card and kind(pile) != "f" and self.layout.gives(pile):
            return _("{card}: choose it or drag it.").format(card=card_name(card.card, _))
        return _(reasons.get(f"to empty {kind(pile)}") or reasons.get(f"to {kind(pile)}", ""))


def _uncovered(targets: list[Target]) -> list[Target]:
    """Trim each target whose middle lies under a later one, so that its middle always hits it."""
    rects = [target.rect for target in targets]
    for index, target in enumerate(targets):
        later = rects[index + 1 :]
        if Rect(target.rect.center, (1, 1)).collidelist(later) >= 0:
            top = min(later[cover].y for cover in target.rect.collidelistall(later))
            targets[index] = Target(target.id, top_of(target.rect, top - target.rect.y))
    return [target for target in targets if target.rect.height > 0]
