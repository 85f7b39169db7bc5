"""Who gets the card on offer."""

from dataclasses import dataclass

from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import COPIES, Face, Faces, in_order, require_in_the_deck
from referee.rules.fourcolour.melds import melds
from referee.rules.fourcolour.score import CLOSED_HAND
from referee.rules.fourcolour.solver import best_split
from referee.rules.problems import Impossible, require_between, require_count

CALLS = ("chi", "pong", "gan", "hu")  # weakest first
NEEDED = {"pong": 2, "gan": 3}  # copies, besides the card on offer


@dataclass(frozen=True)
class Claim:
    seat: int
    call: str
    cards: Faces = ()


@dataclass(frozen=True)
class Offer:
    players: int
    card: Face
    discarded: bool
    seat: int
    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Decision:
    standing: tuple[Claim, ...]  # best first
    void: dict[int, str]
    reasons: tuple[str, ...] = ()  # what is wrong with the offer itself

    @property
    def doubtful(self) -> list[int]:
        """The seats whose unchecked calls cannot all be true: no two sets fit in four copies."""
        sets = [claim.seat for claim in self.standing if claim.call in NEEDED and not claim.cards]
        return sorted(sets) if len(sets) > 1 else []

    @property
    def winner(self) -> int | None:
        return self.standing[0].seat if self.standing else None


def decide(offer: Offer, rules: Rules) -> Decision:
    _require_possible(offer)
    if offer.discarded and offer.card.piece == "K" and not rules.discard_generals:
        return Decision((), {}, ("general_discarded",))
    void = {claim.seat: code for claim in offer.claims if (code := _fault(claim, offer, rules))}
    standing = sorted(
        (claim for claim in offer.claims if claim.seat not in void),
        key=lambda claim: (-CALLS.index(claim.call), _turns_away(claim, offer)),
    )
    return Decision(tuple(standing), void)


def without_the_offer(claim: Claim, card: Face, rules: Rules) -> Claim:
    """Cards shown are the caller's own, unless they are a whole hand or a whole three or four."""
    if claim.call == "hu":
        whole = len(claim.cards) == CLOSED_HAND
    else:  # two of the card on offer are two more of it
        whole = len(claim.cards) > 2 and in_order(claim.cards) in melds(rules)
        whole = whole and not _makes_the_meld(claim, card, rules)
    if not whole or card not in claim.cards:
        return claim
    at = claim.cards.index(card)
    return Claim(claim.seat, claim.call, claim.cards[:at] + claim.cards[at + 1 :])


def _turns_away(claim: Claim, offer: Offer) -> int:
    return (claim.seat - offer.seat) % offer.players


def _fault(claim: Claim, offer: Offer, rules: Rules) -> str | None:
    if offer.discarded and claim.seat == offer.seat:
        return "own_discard"
    if not _makes_the_meld(claim, offer.card, rules):
        return "not_a_meld"
    shown = sum(other.cards.count(offer.card) for other in offer.claims)
    if not claim.cards and NEEDED.get(claim.call, 0) > COPIES - 1 - shown:
        return "no_copies_left"
    if claim.call == "chi" and not rules.chi_from_anyone and _turns_away(claim, offer) > 1:
        return "not_your_chi"
    return None


def _makes_the_meld(claim: Claim, card: Face, rules: Rules) -> bool:
    """A call without cards is taken on trust, unless no cards at all could make it."""
    if claim.call == "hu":
        split, _ = best_split(claim.cards, card, rules)
        return not claim.cards or not split.leftover
    called = [meld.cards for meld in melds(rules).values() if meld.call == claim.call]
    if claim.cards:
        return in_order((*claim.cards, card)) in called
    return any(card in cards for cards in called)


def _require_possible(offer: Offer) -> None:
    seats = [claim.seat for claim in offer.claims]
    for field, seat in [("seat", offer.seat), *(("claim", seat) for seat in seats)]:
        require_between(seat, field, 0, offer.players - 1)
    for claim in offer.claims:
        if seats.count(claim.seat) > 1:
            raise Impossible("repeated_seat", "claim", given=claim.seat)
        require_count("claim", claim.cards, 0, CLOSED_HAND - 1)
    require_in_the_deck(card=[offer.card], claim=sum((claim.cards for claim in offer.claims), ()))
