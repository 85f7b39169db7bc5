"""Following a deal: the forms for its three moves, and what a match asks of them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import ClassVar, cast

from referee.forms import fields
from referee.forms.fields import FormData, Parsed, as_text
from referee.forms.question import Answer, Question
from referee.games.guardia import verdicts
from referee.games.guardia.guard import Guarded
from referee.match.entries import Inputs
from referee.match.tally import Conflict, Events, Tally
from referee.rules.cards import Card, Cards
from referee.rules.game import Score
from referee.rules.guardia import GAME, Rules, deal, marks
from referee.rules.guardia.accuso import Accuso
from referee.rules.guardia.deal import Deal
from referee.rules.guardia.play import largest_capture, total
from referee.rules.problems import Illegal
from referee.wording.cards import names, the
from referee.wording.language import N_, _
from referee.wording.reading import read_cards, read_suit

TURN_FAULTS = {
    "not_your_turn": N_("It is %(name)s’s turn."),
    "not_your_card": N_("%(owner)s has shown %(card)s, and nobody else can play it."),
    "must_play_shown": N_("%(name)s holds only shown cards: %(held)s."),
}


class Move(Question):
    game = GAME
    tally: Tally

    player = Parsed(fields.number(0, 3))

    @cached_property
    def deal(self) -> Deal:
        return current(self.tally)

    def kept(self, answer: Answer) -> dict[str, str]:
        """The move as the log keeps it."""
        raise NotImplementedError

    def may_stand(self, answer: Answer) -> bool:
        return False

    def out_of_hand(self, card: Card | None = None) -> Answer | None:
        now, players = self.deal, self.tally.players
        if self.player.data not in (None, now.turn):
            code = "not_your_turn"
        elif not (card and (code := deal.hand_fault(now, card) or "")):
            return None
        why = _(
            TURN_FAULTS[code],
            name=players[now.turn],
            card=card and the(card),
            owner=players[now.owners[card]] if card in now.owners else "",
            held=names(held for held, seat in now.owners.items() if seat == now.turn),
        )
        return Answer({"reasons": [code]}, _("Not allowed"), [why], good=False, rule="accuso")


class DealMove(Move, Guarded):
    marked = ("guard", "briscola")

    table = Parsed(read_cards)
    briscola = Parsed(read_suit)  # where it carries over

    def answer(self) -> Answer:
        if self.tally.moves:
            raise Conflict("deal_in_progress")
        players, guard = self.tally.players, self.guard_cards()
        dealt = deal.start(self.rules, len(players), self.tally.dealer, guard, self.table.needed)
        leads = _("%(name)s plays first.", name=players[dealt.turn])
        return Answer({}, _("Guard %(sum)s", sum=total(guard)), [leads], good=True)

    def kept(self, answer: Answer) -> dict[str, str]:
        carried = last_briscola(self.tally, self.tally.events)
        briscola = self.briscola.data if self.briscola.typed else carried
        return {
            "guard": self.guard.text,
            "table": self.table.text,
            "dealer": str(self.tally.dealer),
            "briscola": as_text(briscola if self.rules.briscola_carries_over else None),
        }


class PlayMove(Move):
    play = Parsed(fields.one_card)
    take = Parsed(read_cards, blank=())
    stands = Parsed(fields.switch)
    forced = Parsed(fields.switch)  # take whatever the card must, as a single tap does
    choose = Parsed(fields.switch)  # start from the largest capture

    @cached_property
    def taken(self) -> Cards:
        now, card = self.deal, self.play.data
        if card and self.choose.data:
            return largest_capture(now.play(card), now.rules)
        if card and self.forced.data:
            if (only := deal.only_outcome(now, card)) is None:
                raise Conflict("choose_capture", "take")
            return only
        return tuple(self.take.data)

    def answer(self) -> Answer:
        now, card = self.deal, self.play.needed
        return self.out_of_hand(card) or verdicts.of_play(
            now.play(card, self.taken), now.rules, gone=now.guard
        )

    def may_stand(self, answer: Answer) -> bool:
        return bool(self.stands.data) and "legal" in answer.data

    def kept(self, answer: Answer) -> dict[str, str]:
        mark = {} if answer.good else {"stands": "true"}
        return {"play": self.play.text, "take": as_text(self.taken), **mark}


class AccusoMove(Move):
    cards = Parsed(read_cards)
    suit = Parsed(read_suit)

    def answer(self) -> Answer:
        now = self.deal
        shown = Accuso(now.guard, self.cards.needed, tuple(dict(now.shown)), self.suit.needed)
        return self.out_of_hand() or verdicts.of_accuso(shown, deal.accuso_faults(now, shown))

    def kept(self, answer: Answer) -> dict[str, str]:
        return {"cards": self.cards.text, "suit": self.suit.text}


def current(tally: Tally) -> Deal:
    if not tally.moves:
        raise Conflict("no_deal")
    return deal.steps(tally.moves, *table_of(tally))[-1].after


def last_briscola(tally: Tally, since: Events = ()) -> str | None:
    """Noted or followed, in the rounds scored or in what has happened since."""
    earlier = (event for round in reversed(tally.rounds) for event in reversed(round.events))
    return marks.last_briscola(event.inputs for event in chain(reversed(since), earlier))


def table_of(tally: Tally) -> tuple[Rules, int]:
    return cast(Rules, tally.rules), len(tally.players)


class GuardiaFollower:
    forms: ClassVar[dict[str, type[Move]]] = {
        "deal": DealMove,
        "play": PlayMove,
        "accuso": AccusoMove,
    }

    def steps(self, moves: Sequence[Inputs], tally: Tally) -> list[deal.Step]:
        return deal.steps(moves, *table_of(tally))

    def record(
        self, type: str, values: FormData, tally: Tally
    ) -> tuple[dict[str, str], Score | None]:
        form = self.forms[type](values, tally)
        answer = form.ask()
        if not (answer.good or form.may_stand(answer)):
            reasons = answer.data["reasons"]
            cards = "play" if type == "play" else "cards"
            raise Illegal(
                reasons, "player" if "not_your_turn" in reasons else cards, why=answer.message
            )
        move = {"move": type, **form.kept(answer)}
        after, over = self.advance(form.deal if tally.moves else None, move, tally)
        if not over:
            return move, None
        # With these the round reopens like one scored by cards.
        scored = {"pile": after.piles[0], "scope": after.scope, "accusi": after.accusi}
        return move | {name: as_text(data) for name, data in scored.items()}, deal.final_score(
            after
        )

    def step(self, move: Inputs) -> str:
        if "play" in move:
            return names(read_cards(str(move["play"])))
        return _("the accuso") if "suit" in move else _("the start of the deal")

    def summary(self, tally: Tally) -> dict[str, object]:
        now = current(tally)
        shown = ("turn", "table", "briscola", "guard", "stock", "plays", "scope", "accusi")
        return {name: getattr(now, name) for name in shown} | {"shown": now.owners}

    def advance(self, before: Deal | None, move: Inputs, tally: Tally) -> tuple[Deal, bool]:
        after = deal.next_step(before, move, *table_of(tally)).after
        return after, after.over
