"""Who gets this card?"""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.games.fourcolour.seats import Seated, one_face, read_seat
from referee.rules.fourcolour.claim import CALLS, Claim, Decision, Offer, decide, without_the_offer
from referee.rules.fourcolour.faces import Face, read_faces
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable
from referee.wording.cards import name
from referee.wording.language import N_, _

OFFER_FAULTS = {"general_discarded": N_("By house rule, a General may not be discarded.")}
CALL_NAMES = {"chi": N_("Chi"), "pong": N_("Pong"), "gan": N_("Gan"), "hu": N_("Hu")}
CALL_FAULTS = {
    "own_discard": N_("%(name)s cannot claim their own discard."),
    "not_a_meld": N_(
        "%(name)s’s %(call)s is void: with the %(card)s, their cards do not make that meld."
    ),
    "not_your_chi": N_("%(name)s’s Chi is void: by house rule, their turn is too far off."),
}

_read_call = fields.word(*CALLS)


def read_claim(text: str) -> Claim | None:
    if not text.strip():
        return None
    if ":" not in text:
        raise Unreadable("not_a_claim", text=text)
    seat, call, cards = f"{text}:".split(":", 2)
    return Claim(read_seat(seat), _read_call(call), read_faces(cards.removesuffix(":")))


class ClaimQuestion(Seated):
    card = Parsed(one_face)
    source = Parsed(fields.word("stock", "discard"))
    seat = Parsed(read_seat)
    claim = Parsed(read_claim, blank=(), each=True)
    # The page has a row for each seat in place of `claim`.
    call_0, call_1, call_2, call_3, call_4 = (Parsed(_read_call) for _seat in range(5))
    cards_0, cards_1, cards_2, cards_3, cards_4 = (
        Parsed(read_faces, blank=()) for _seat in range(5)
    )
    with_cards = Parsed(fields.switch)

    def answer(self) -> Answer:
        card, discarded = self.card.needed, self.source.needed == "discard"
        if self.on_page and self.seat.needed >= self.sides:  # that seat has left the table
            raise Unreadable("missing", "seat")
        offer = Offer(self.sides, card, discarded, self.seat.needed, self._claims(card))
        decision = decide(offer, self.rules)
        winner, names = decision.winner, self.names
        calls = {claim.seat: _(CALL_NAMES[claim.call]) for claim in offer.claims}
        voided = [
            _(CALL_FAULTS[code], name=names[seat], call=calls[seat], card=name(card))
            for seat, code in decision.void.items()
        ]
        return Answer(
            {"winner": winner, "void": decision.void, "reasons": decision.reasons},
            _("Nobody gets it") if winner is None else _("%(name)s gets it", name=names[winner]),
            [self._why(offer, decision), *voided],
            good=True if winner is not None else None,
            rule="claims",
            depends_on=depends_on(self.rules, lambda rules: decide(offer, rules).winner),
        )

    def _claims(self, card: Face) -> tuple[Claim, ...]:
        rows = [
            Claim(seat, call, self.fields[f"cards_{seat}"].data if self.with_cards.data else ())
            for seat in range(self.sides)
            if (call := self.fields[f"call_{seat}"].data)
        ]
        # In `claim`, two of the card on offer have always been two more of it.
        typed = [
            without_the_offer(claim, card, self.rules) if len(claim.cards) > 2 else claim
            for claim in filter(None, self.claim.data)
        ]
        return (*typed, *(without_the_offer(claim, card, self.rules) for claim in rows))

    def _why(self, offer: Offer, decision: Decision) -> str:
        if decision.reasons:
            return _(OFFER_FAULTS[decision.reasons[0]])
        match decision.standing:
            case [best, second, *_rest] if best.call != second.call:
                return _(
                    "%(call)s beats %(other)s.",
                    call=_(CALL_NAMES[best.call]),
                    other=_(CALL_NAMES[second.call]),
                )
            case [best, second, *_rest]:
                return _(
                    "Equal calls go by turn: from %(first)s, %(name)s comes before %(other)s.",
                    first=self.names[(offer.seat + offer.discarded) % offer.players],
                    name=self.names[best.seat],
                    other=self.names[second.seat],
                )
            case [only]:
                return _("%(call)s is the only call that stands.", call=_(CALL_NAMES[only.call]))
        return _("No call stands.")
