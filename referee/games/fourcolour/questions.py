"""Who gets this card? And the seats that every question of this game shares."""

from collections import Counter

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Answer, Question
from referee.rules.fourcolour import GAME
from referee.rules.fourcolour.claim import CALLS, Claim, Decision, Offer, decide, without_the_offer
from referee.rules.fourcolour.melds import melds
from referee.rules.fourcolour.score import CLOSED_HAND
from referee.rules.house import depends_on
from referee.rules.problems import Unreadable
from referee.wording.cards import listed, name
from referee.wording.language import N_, _, ngettext
from referee.wording.reading import read_faces

COMPASS = (N_("East"), N_("South"), N_("West"), N_("North"), N_("Centre"))

read_seat = fields.number(0, GAME.seats[-1] - 1)
one_face = fields.one(read_faces)


OFFER_FAULTS = {"general_discarded": N_("By house rule, a General may not be discarded.")}
CALL_NAMES = {"chi": N_("Chi"), "pong": N_("Pong"), "gan": N_("Gan"), "hu": N_("Hu")}
CALL_FAULTS = {
    "own_discard": N_("%(name)s cannot claim their own discard."),
    "not_a_meld": N_(
        "%(name)s’s %(call)s is void: with the %(card)s, their cards do not make that meld."
    ),
    "no_copies_left": N_(
        "%(name)s’s %(call)s is void: the cards shown leave too few copies of the %(card)s."
    ),
    "not_your_chi": N_("%(name)s’s Chi is void: by house rule, their turn is too far off."),
}
SOURCES = ("stock", "discard")

_read_call = fields.word(*CALLS)
_read_origin = fields.choice(
    {f"{source}-{seat}": (source, seat) for source in SOURCES for seat in range(GAME.seats[-1])}
)


def read_claim(text: str) -> Claim | None:
    if not text.strip():
        return None
    marked = text.replace("：", ":")
    if ":" not in marked:
        raise Unreadable("not_a_claim", text=text)
    seat, call, cards = f"{marked}:".split(":", 2)
    return Claim(read_seat(seat), _read_call(call), read_faces(cards.removesuffix(":")))


class Seated(Question):
    game = GAME

    players = Parsed(fields.number(GAME.seats[0], GAME.seats[-1]), blank=4)

    @property
    def sides(self) -> int:
        return self.tally.sides if self.tally else int(self.players.data)

    @property
    def seat_names(self) -> list[str]:
        """Without a match every seat, since the page can change how many play."""
        return super().names if self.tally else [_(name) for name in COMPASS]

    @property
    def names(self) -> list[str]:
        return self.seat_names[: self.sides]


class ClaimQuestion(Seated):
    card = Parsed(one_face)
    source = Parsed(fields.word(*SOURCES))
    seat = Parsed(read_seat)
    claim = Parsed(read_claim, blank=(), each=True)
    # The page has one choice for `source` and `seat`, and a row for each seat in place of `claim`.
    origin = Parsed(_read_origin)
    call_0, call_1, call_2, call_3, call_4 = (Parsed(_read_call) for _seat in range(5))
    cards_0, cards_1, cards_2, cards_3, cards_4 = (
        Parsed(read_faces, blank=()) for _seat in range(5)
    )
    with_cards = Parsed(fields.switch)
    who = Parsed(read_seat)  # the person whose row is open

    @property
    def sides(self) -> int:
        """A claim counts seats, and knows nobody who has left."""
        return len(self.tally.seated) if self.tally else super().sides

    @property
    def seat_names(self) -> list[str]:
        everyone = super().seat_names
        return [everyone[player] for player in self.tally.seated] if self.tally else everyone

    @property
    def offered(self) -> tuple[str | None, int | None]:
        """Whether the card was turned or discarded, and by whom."""
        return self.origin.data or (self.source.data, self.seat.data)

    def still_to_come(self) -> str | None:
        if self.card.data is None:
            return _("Enter the card on offer.")
        source, seat = self.offered
        if source is None or seat not in range(self.sides):  # that seat may have left the table
            if self.who.data in range(self.sides):
                return _("Choose Discarded or Turned. Then tap each player who calls.")
            return _("Who discarded it, or turned it from the stock?")
        for claim in self._shown():
            if claim.seat == self.who.data and self._unfinished(claim):
                return _(
                    "Cards of %(name)s: %(count)s so far. Go on, or choose “That is all”.",
                    name=self.names[claim.seat],
                    count=len(claim.cards),
                )
        return None

    def _unfinished(self, claim: Claim) -> bool:
        if not claim.cards:
            return False
        if claim.call == "hu":  # only the caller knows how many lie on the table
            return len(claim.cards) < CLOSED_HAND - 1
        begun = Counter((*claim.cards, self.card.data))
        known = melds(self.rules).values()
        called = [Counter(meld.cards) for meld in known if meld.call == claim.call]
        return begun not in called and any(begun < meld for meld in called)

    def answer(self) -> Answer:
        card, shown = self.card.needed, self._shown()
        source, seat = self.origin.data or (self.source.needed, self.seat.needed)
        claims = tuple(without_the_offer(claim, card, self.rules) for claim in shown)
        offer = Offer(self.sides, card, source == "discard", seat, claims)
        decision = decide(offer, self.rules)
        if self.on_page and not (claims or decision.reasons):
            why = _("Tap each player who calls. If all pass, the next player turns a card.")
            return Answer({}, _("No calls yet"), [why], rule="claims")
        winner, names = decision.winner, self.names
        calls = {claim.seat: _(CALL_NAMES[claim.call]) for claim in offer.claims}
        voided = [
            _(CALL_FAULTS[code], name=names[seat], call=calls[seat], card=name(card))
            for seat, code in decision.void.items()
        ]
        checked = [
            ngettext(
                "Checked for %(name)s: %(num)s card.",
                "Checked for %(name)s: %(num)s cards.",
                len(claim.cards),
                name=names[claim.seat],
            )
            for claim in shown
            if claim.cards
            and not decision.reasons
            and decision.void.get(claim.seat) != "own_discard"
        ]
        doubtful, headline = decision.doubtful, _("Nobody gets it")
        in_doubt = winner in doubtful  # a Hu wins, whichever of them is true
        if in_doubt:
            callers = listed(names[seat] for seat in doubtful)
            headline = _("%(names)s must show their cards", names=callers)
        elif winner is not None:
            headline = _("%(name)s gets it", name=names[winner])
        facts = {"void": decision.void, "reasons": decision.reasons, "doubtful": doubtful}
        return Answer(
            {"winner": winner, **facts},
            headline,
            [self._why(offer, decision), *voided, *checked],
            good=None if winner is None or in_doubt else True,
            detail={"in_doubt": in_doubt},
            rule="claims",
            depends_on=depends_on(self.rules, lambda rules: decide(offer, rules).winner),
        )

    def _shown(self) -> list[Claim]:
        rows = [
            Claim(seat, call, self.fields[f"cards_{seat}"].data if self.with_cards.data else ())
            for seat in range(self.sides)
            if (call := self.fields[f"call_{seat}"].data)
        ]
        return [*filter(None, self.claim.data), *rows]

    def _why(self, offer: Offer, decision: Decision) -> str:
        if decision.reasons:
            return _(OFFER_FAULTS[decision.reasons[0]])
        if decision.winner in decision.doubtful:
            return _("There are only four of each card, so only one of those calls can be true.")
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
