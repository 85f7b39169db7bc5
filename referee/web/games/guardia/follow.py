"""Following a deal: the forms for its three moves, and what a match asks of them."""

from functools import cached_property
from typing import ClassVar

from referee.match.log import Inputs
from referee.match.tally import Conflict, Tally
from referee.rules.cards import Card, Cards, read_cards, read_suit
from referee.rules.game import Score
from referee.rules.guardia import GAME, deal
from referee.rules.guardia.accuso import Accuso
from referee.rules.guardia.deal import Deal
from referee.rules.guardia.play import judge, total
from referee.rules.problems import Illegal
from referee.web import fields
from referee.web.fields import Value, Values, spelt
from referee.web.games.guardia import moves, verdicts
from referee.web.language import N_, _
from referee.web.questions import Answer, Question
from referee.web.wording.cards import names, the

OUT_OF_HAND = {
    "not_your_turn": N_("It is %(name)s’s turn."),
    "not_your_card": N_("%(owner)s has shown %(card)s, and nobody else can play it."),
    "must_play_shown": N_("%(name)s holds only shown cards: %(held)s."),
}


class Move(Question):
    game = GAME
    tally: Tally

    player = Value(fields.number(0, 3))

    @cached_property
    def deal(self) -> Deal:
        return moves.current(self.tally)

    def kept(self, answer: Answer) -> dict[str, str]:
        """The move as the log keeps it."""
        raise NotImplementedError

    def may_stand(self, answer: Answer) -> bool:
        return False

    def out_of_hand(self, card: Card | None = None) -> Answer | None:
        now, players = self.deal, self.tally.terms.players
        if self.player.data not in (None, now.turn):
            code = "not_your_turn"
        elif not (card and (code := deal.hand_fault(now, card) or "")):
            return None
        why = _(
            OUT_OF_HAND[code],
            name=players[now.turn],
            card=card and the(card),
            owner=players[now.owners[card]] if card in now.owners else "",
            held=names(held for held, seat in now.owners.items() if seat == now.turn),
        )
        return Answer({"reasons": [code]}, _("Not allowed"), [why], good=False, rule="accuso")


class DealMove(Move):
    guard = Value(read_cards)
    table = Value(read_cards)
    briscola = Value(read_suit)  # carried over from a deal that was not followed

    def answer(self) -> Answer:
        if self.tally.moves:
            raise Conflict("deal_in_progress")
        players, guard = self.tally.terms.players, self.guard.needed
        dealt = deal.start(self.rules, len(players), self.tally.dealer, guard, self.table.needed)
        leads = _("%(name)s plays first.", name=players[dealt.turn])
        return Answer({}, _("Guard %(sum)s", sum=total(guard)), [leads], good=True)

    def kept(self, answer: Answer) -> dict[str, str]:
        briscola = self.briscola.data if self.briscola.typed else moves.carried_briscola(self.tally)
        return {
            "guard": self.guard.text,
            "table": self.table.text,
            "dealer": str(self.tally.dealer),
            "briscola": spelt(briscola if self.rules.briscola_carries_over else None),
        }


class PlayMove(Move):
    play = Value(fields.one_card)
    take = Value(read_cards, blank=())
    stands = Value(fields.switch)
    forced = Value(fields.switch)  # take whatever the card must, as a single tap does

    @cached_property
    def taken(self) -> Cards:
        forced = self.forced.data and only_outcome(self.deal, self.play.data)
        return forced or tuple(self.take.data)

    def answer(self) -> Answer:
        now, card = self.deal, self.play.needed
        return self.out_of_hand(card) or verdicts.of_play(
            now.play(card, self.taken), now.rules, gone=tuple(now.seen)
        )

    def may_stand(self, answer: Answer) -> bool:
        return bool(self.stands.data) and "legal" in answer.data

    def kept(self, answer: Answer) -> dict[str, str]:
        mark = {} if answer.good else {"stands": "true"}
        return {"play": self.play.text, "take": spelt(self.taken), **mark}


class AccusoMove(Move):
    cards = Value(read_cards)
    suit = Value(read_suit)

    def answer(self) -> Answer:
        now = self.deal
        shown = Accuso(now.guard, self.cards.needed, tuple(dict(now.shown)), self.suit.needed)
        return self.out_of_hand() or verdicts.of_accuso(shown, deal.accuso_faults(now, shown))

    def kept(self, answer: Answer) -> dict[str, str]:
        return {"cards": self.cards.text, "suit": self.suit.text}


def only_outcome(now: Deal, card: Card) -> Cards | None:
    """What the card takes, when the player has no choice in it."""
    left = judge(now.play(card), now.rules)
    return left.can_take if left.ways + left.legal == 1 else None


class GuardiaFollower:
    forms: ClassVar[dict[str, type[Move]]] = dict(
        zip(moves.TYPES, (DealMove, PlayMove, AccusoMove), strict=True)
    )
    types = moves.TYPES

    def record(self, type: str, values: Values, tally: Tally) -> tuple[Inputs, Score | None]:
        form = self.forms[type](values, tally)
        answer = form.ask()
        if not (answer.good or form.may_stand(answer)):
            reasons = answer.data["reasons"]
            cards = "play" if type == "play" else "cards"
            raise Illegal(
                reasons, "player" if "not_your_turn" in reasons else cards, why=answer.message
            )
        move = {"move": type, **form.kept(answer)}
        after = moves.next_step(form.deal if tally.moves else None, move, tally).after
        if not after.over:
            return move, None
        # With these the round reopens like one scored by cards.
        scored = {"pile": after.piles[0], "scope": after.scope, "accusi": after.accusi}
        return move | {name: spelt(data) for name, data in scored.items()}, deal.final_score(after)

    def summary(self, tally: Tally) -> dict[str, object]:
        now = moves.current(tally)
        shown = ("turn", "table", "briscola", "guard", "stock", "plays", "scope", "accusi")
        return {name: getattr(now, name) for name in shown} | {"shown": now.owners}

    def known(self, tally: Tally) -> Values:
        now = moves.current(tally)
        facts = ("guard", "briscola", "table", "scope", "accusi")
        return Values(
            {name: spelt(getattr(now, name)) for name in facts} | {"take": spelt(now.table)}
        )

    def advance(self, before: Deal | None, move: Inputs, tally: Tally) -> tuple[Deal, bool]:
        after = moves.next_step(before, move, tally).after
        return after, after.over
