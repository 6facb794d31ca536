"""The base class of the screens on which cards are played. Subclasses add the bar and endings."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from engine.errors import IllegalMoveError
from engine.moves import Move
from engine.play import LONGEST_CHAIN
from hw.events import LEFT
from kiosk.i18n.translator import N_
from kiosk.model.play.session import Follow, Session
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.wording import rank_name
from kiosk.screens.table.click import Clicks
from kiosk.screens.table.figure import Figure
from kiosk.screens.table.hand import Grip, SetHand
from kiosk.screens.table.keys import ALL_HOME, Keys
from kiosk.screens.table.layouts import goal_of, layout_of, title_of
from kiosk.screens.table.rising import RisingPoints
from kiosk.screens.table.scanning import acting
from kiosk.screens.table.scene import grip_of
from kiosk.screens.table.spread import spread_column
from kiosk.screens.table.view import TableView
from kiosk.screens.table.voice import TableVoice
from kiosk.ui import sounds
from kiosk.ui.buttons import Target
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.formats import titled
from kiosk.ui.measures import HELP_ROOM, MARGIN
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.screen import LETTERS, Screen
from kiosk.ui.toolkit import FRAME, Toolkit

_SLIP = 12  # pixels that a press may slide, even off its card, and still be a click
_WELL_AWAY = 40  # pixels beyond which a card that comes back has been carried, and not clicked


class CardScreen(Screen):
    """A screen on which cards are played.

    The hand turns gestures into moves, the session makes the moves, and the view shows the result.
    """

    name = "table"
    shows_game = shows_points = True

    def __init__(self, ui: Toolkit, session: Session, setup: PlayerSetup) -> None:
        super().__init__(ui)
        self.session, self.play, self.topic = session, session.play, session.game.name
        self._setup = setup
        self.hand = layout_of(session.game.name).hand(self.play)
        self.view = TableView(ui, session, self.hand, setup)
        self._clicks, self._keys = Clicks(self.hand), Keys(self.hand)
        self.rising = RisingPoints(ui.clock, setup.settings.movement)
        self.figure = Figure(self.play, setup, self._, points=not session.way.one_deal)
        self.voice = TableVoice(self.view, self.hand, self._keys, self._)
        self._came_back = False

    def begin(self) -> None:
        """Deal the cards of a game that has just been sold."""
        self.view.deal()
        self.sounds.play(sounds.DEAL)

    def shown(self) -> None:
        self._came_back = True
        self.view.lay_out()

    @property
    def busy(self) -> bool:
        return self.view.flying

    @property
    def due(self) -> float:
        return self.clock.now + FRAME if self.view.flying else self.rising.due

    def tick(self) -> None:
        self.view.tick()

    # What it shows

    @property
    def hinted(self) -> Move | None:
        """The move that is framed as advice."""
        return None

    def picture(self) -> Iterator[Sprite]:
        if not (self.on_top and self.shows_game) and self.session.status == "playing":
            # The clock is stopped, so the player may not study the cards.
            yield from self.view.face_down()
            return
        yield from self.view.picture(self.hinted)
        if self.on_top and not (self.view.flying or self.view.drag):
            yield from self._keys.sprites(self.view.scene)

    def cursor(self) -> Rect | None:
        """Return the cards that a stick points at, or else any button that is scanned."""
        cards = (
            self._cards_pointed_at() if self.mouse.pointer.stepped and not self.view.drag else []
        )
        return cards[-1] if cards else super().cursor()

    def _cards_pointed_at(self) -> list[Rect]:
        return [each.rect for each in self.view.targets if each.rect.collidepoint(self.mouse.at)]

    def overlay(self) -> Iterator[Sprite]:
        if self.on_top:
            yield from self.view.overlay()
            if not (self.view.flying or self.view.drag or self.hand.picked):
                yield from spread_column(self.view.scene, self.mouse)
            yield from self.rising.sprites()

    def announcement(self) -> str:
        if needs := self.view.needs():
            return self._("To make a set, it needs: {}").format(needs.replace("+", " + "))
        return ""

    def caption(self) -> str:
        _, layout = self._, self.view.layout
        if self.hand.cheating:
            return _("Cheat is on: a card may go anywhere. A cheat bars a high score.")
        if self.hand.picked and not self.hand.shows_chosen_cards:
            return _("Choose a lit place to put the card there.")
        goal = goal_of(layout.game.name, _)
        words = titled(title_of(layout.game.name, _), goal, _)
        if counter := self.counter():
            room = HELP_ROOM - text.width(counter) - MARGIN
            fitting = (each for each in (words, goal) if text.width(each) <= room)
            return next(fitting, title_of(layout.game.name, _))
        return words if text.width(words) <= HELP_ROOM else goal

    def report(self) -> dict[str, object]:
        hint = str(self.hinted) if self.hinted else None
        return {"record": self.play.record(), "hint": hint, "points": self.play.points}

    # What is spoken

    def narration(self) -> str:
        _, name = self._, self.play.game.name
        if self._came_back or self.play.moves:
            return title_of(name, _)
        keys = _("T reads the table, and M the moves. Digits choose piles.")
        stock = _("D turns the stock.") if self.play.position.piles.get("stock") else ""
        return sentences([title_of(name, _), goal_of(name, _), keys, stock])

    def news(self) -> Iterator[str]:
        yield from self.voice.news()
        yield from super().news()

    def spoken_announcement(self) -> str:
        """Return what a chosen card needs, with the ranks in words."""
        ranks = " + ".join(rank_name(rank, self._) for rank in self.view.needed_ranks())
        return self._("To make a set, it needs: {}").format(ranks) if ranks else ""

    def name_of(self, target: Target) -> str:
        if self.button(target.id):
            return super().name_of(target)
        return self.voice.pile(grip_of(target.id)) if self.shows_game else ""

    def reading(self) -> str:
        return sentences([self.voice.table(), self.figure.words()]) if self.shows_game else ""

    # What can be pointed at

    def targets(self) -> list[Target]:
        return self.view.targets + super().targets()

    def help_on(self, target: Target) -> str:
        may_name = self.shows_game and not target.help  # a card that lies face down has no name
        return self.view.scene.help_on(grip_of(target.id)) if may_name else target.help

    def stops(self) -> list[Target]:
        """Return the targets that a stick steps among.

        While a card is held, these are only its own place, those where it may go, and the buttons.
        Scanning visits only the cards that can act.
        """
        if self.ui.scans():
            return acting(self.view.targets, self.hand) + self.scanned_buttons()
        held = self._grip(self.mouse.press) if self.mouse.press else None
        grip = held if held and self.view.scene.holds(held) else self.hand.picked
        if not grip or self.hand.cheating or isinstance(self.hand, SetHand):
            return self.targets()
        wanted = {grip, *map(Grip, self.hand.places(grip))}
        return [
            each for each in self.view.targets if grip_of(each.id) in wanted
        ] + super().targets()

    def scanned_buttons(self) -> list[Target]:
        return super().targets()

    def home(self) -> Rect | None:
        """Return where a stick starts, or None to leave it on its card after a dialog."""
        return None if self._came_back and self._cards_pointed_at() else super().home()

    def _grip(self, press: Press) -> Grip | None:
        """Return the cards on which a press began, or None if it began elsewhere."""
        on_cards = any(target.id == press.target for target in self.view.targets)
        return grip_of(press.target) if press.target and on_cards else None

    # Gestures

    def drag(self, press: Press) -> None:
        grip = None if self.view.drag else self._grip(press)
        if grip and self.session.unfinished and self.view.scene.holds(grip):
            self.view.begin_drag(grip, press)

    def cancel(self) -> None:
        if self.view.drag:
            self.view.catch_up()

    def release(self, press: Press) -> None:
        drag, grip = self.view.drag, self._grip(press)
        if grip and press.button == LEFT and (not drag or self._only_wobbled(grip, press)):
            self.click(press)
        elif drag:
            self._attempt(partial(drag.drop, self.view.scene, self.hand))
        else:
            super().release(press)

    def _only_wobbled(self, grip: Grip, press: Press) -> bool:
        """Return whether a press that has moved is still a click, as it ends where it began."""
        ends_on_it = self.view.scene.top(*grip).collidepoint(press.at)
        return press.reach <= (_WELL_AWAY if ends_on_it else _SLIP)

    def click(self, press: Press) -> None:
        if not self.session.unfinished:
            self.view.catch_up(pace=0)
        elif press.keyed and press.button != LEFT and self.hand.chosen:
            self._put_down()
        elif press.button != LEFT:
            if not press.repeats:
                self.right_click(press)
        elif self._clicks.is_slip(self.view.scene, self._grip(press), press):
            self.cancel()
        else:
            self._attempt(partial(self._clicked_move, press))

    def _clicked_move(self, press: Press) -> Move | None:
        """Make any moves that clear the way for a click, and return the click's own move."""
        scene, grip = self.view.scene, self._grip(press)
        for move in self._clicks.prelude(scene, grip):
            self.session.make(move)
        return self._clicks.move(scene, grip, press, self.clock.now)

    def right_click(self, press: Press) -> None:
        """React to a right click during a game. By default, do nothing."""

    def typed(self, character: str) -> None:
        key = character.lower()
        if key in LETTERS:
            super().typed(key)
        elif key == ALL_HOME and self.session.way.one_deal:
            self._attempt(self._first_home, follow=Follow.ALL)
        elif self.session.unfinished:
            self._attempt(partial(self._keys.move, self.view.scene, key))

    def _first_home(self) -> Move:
        if move := self.session.next_home(Follow.ALL):
            return move
        raise IllegalMoveError(N_("No card can go to a foundation."))

    # Moves

    def moved(self) -> None:
        """React to a move. This is called once for each gesture that made one."""

    def fumbled(self) -> None:
        """React to a move that is refused, or to the choice of a card that cannot move."""

    def _attempt(
        self,
        gesture: Callable[[], Move | None],
        by_machine: bool = False,
        follow: Follow | None = None,
    ) -> None:
        """Make the move that a gesture stands for, if any, or say why it is refused."""
        before, made, had = self.play.position, len(self.play.moves), len(self.hand.chosen)
        shown_first: list[Grip] = []
        try:
            if move := gesture():
                chosen, self.hand.chosen = self.hand.chosen, []
                shown_first = chosen if self.hand.shows_chosen_cards else []
                safe_cards = self._setup.settings.sends_home(self.play.game) and not by_machine
                follow = follow or (Follow.SAFE if safe_cards else Follow.NONE)
                figure, chain = self.figure.value, self.play.chain * self.figure.is_points
                self.session.make(move, by_machine, follow)
                self._show_points(move, self.figure.value - figure, chain + 1)
                self.moved()
            elif len(self.hand.chosen) != had:
                self.sounds.play(sounds.PICK)
                if len(self.hand.chosen) > had and not self.hand.moves(self.hand.chosen[-1]):
                    self.fumbled()
        except IllegalMoveError as refusal:
            self.sounds.play(sounds.WARNING)
            self.fumbled()
            if self._setup.settings.help_bar or self._setup.settings.speech:
                self.notice.warn(self._(refusal.sentence).format(refusal.figure))
        if any(self.view.scene.hides(grip) for grip in self.hand.chosen + shown_first):
            # Only Cheat can lift a face-down card, and the player may then see it.
            self.session.mark_assisted()
        self.view.show_moves(before, self.play.moves[made:], shown_first)

    def _show_points(self, move: Move, points: int, chain: int) -> None:
        if points > 0 and move.piles and self.shows_points:
            self.rising.add(points, min(chain, LONGEST_CHAIN), self.points_rise_at(move))

    def points_rise_at(self, move: Move) -> Point:
        """Return where a move's card lay, which the view's scene shows until it has caught up."""
        return self.view.scene.involved_in(move)[-1 if move.verb == "take" else 0].center

    def _make(self, move: Move, by_machine: bool = False) -> None:
        """Drop any selection, and attempt a move that comes from no gesture on the cards."""
        self.hand.chosen = []
        self._attempt(lambda: move, by_machine)

    def _put_down(self, changed: bool = True) -> None:
        """Let go of any chosen card. With `changed`, update the view even if none was chosen."""
        if changed or self.hand.chosen:
            self.hand.chosen = []
            self.view.catch_up()
