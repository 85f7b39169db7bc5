"""Best cards for the primiera are refused exactly when no piles fit them and the other answers."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from referee.rules import guardia, primiera, scopa
from referee.rules.cards import DECK, SUITS
from referee.rules.game import leader
from referee.rules.guardia import score
from tests.rules.test_possible_deals import accepted, dealt, most_scope, skewed_piles
from tests.support import Match, refusal

HOUSE = scopa.Rules(napola=True, re_bello=True)


def shares_of(suit, best):
    """Every way to deal one suit in which each side's named card is its best."""
    cards = [card for card in DECK if card.suit == suit]
    named = [[card for card in side if card.suit == suit] for side in best.best]
    tops = [max(map(primiera.value, mine), default=0) for mine in named]
    sides = range(len(named))
    fixed = {card: [side] for side in sides for card in named[side]}
    for owners in product(*(fixed.get(card, sides) for card in cards)):
        if all(primiera.value(card) <= tops[n] for card, n in zip(cards, owners, strict=True)):
            yield dealt(cards, owners, len(named))


def small_deals(best, key):
    """Whole deals, one for each `key` of the three other suits and each way to deal the denari."""
    deals = [((),) * len(best.best)]
    for suit in "csb":
        shares = {key(share): share for share in shares_of(suit, best)}.values()
        grown = (tuple(map(tuple.__add__, deal, share)) for deal in deals for share in shares)
        deals = list({key(deal): deal for deal in grown}.values())
    return deals, list(shares_of("d", best))


def has_room(sizes, most_cards, scope):
    enough = all(size >= 2 * made for size, made in zip(sizes, scope, strict=True))
    return enough and leader(sizes) == most_cards


def sizes_of(piles):
    return tuple(map(len, piles))


def joined_sizes(deal, denari):
    return [len(a) + len(b) for a, b in zip(deal, denari, strict=True)]


def honours_of(piles):
    return tuple(sum(card.rank == rank for card in piles[0]) for rank in "ARCF")


def guardia_piles_exist(best, counts, scope):
    deals, denari = small_deals(best, lambda piles: (len(piles[0]), honours_of(piles)))
    by_honours = {}
    for deal in deals:
        by_honours.setdefault(honours_of(deal), []).append(deal)
    for share in denari:
        if sizes_of(share) == counts.denari and "7d" in share[counts.settebello]:
            held = zip("ARCF", honours_of(share), strict=True)
            for deal in by_honours.get(tuple(counts.honours[r][0] - n for r, n in held), ()):
                if has_room(joined_sizes(deal, share), counts.most_cards, scope):
                    return True
    return False


def scopa_piles_exist(best, won, scope):
    deals, denari = small_deals(best, sizes_of)
    for share in denari:
        got = scopa.categories(share, HOUSE)
        got = replace(got, napola_length=max(got.napola_length, 3))
        if replace(got, cards=won.cards, primiera=won.primiera) == won and any(
            has_room(joined_sizes(deal, share), won.cards, scope) for deal in deals
        ):
            return True
    return False


def misnamed(random, piles):
    """The best cards after a few cards have changed piles."""
    owner = {card: side for side, pile in enumerate(piles) for card in pile}
    for card in random.sample(DECK, random.choice([0, 2, 6])):
        owner[card] = random.randrange(len(piles) + (random.random() < 0.3))
    return primiera.compare(dealt(DECK, [owner[card] for card in DECK], len(piles)), True)


def test_guardia_best_cards_against_a_search():
    random, rules, seen = Random(0), guardia.Rules(), Counter()
    for _ in range(120):
        piles = skewed_piles(random, 2)
        counts, scope = score.count(piles, rules), most_scope(random, piles)
        real = primiera.compare(piles, True)
        assert accepted(score.require_consistent, counts, rules, scope, (0, 0), (), real), piles
        best = misnamed(random, piles)
        counts = replace(counts, primiera=best.winner)
        passed = accepted(score.require_consistent, counts, rules, scope, (0, 0), (), best)
        assert passed == guardia_piles_exist(best, counts, scope), (best, counts, scope)
        seen[passed] += 1
    assert min(seen[True], seen[False]) > 20


@pytest.mark.parametrize("sides", [2, 3])
def test_scopa_best_cards_against_a_search(sides):
    random, seen = Random(sides), Counter()
    for _ in range(100):
        piles = skewed_piles(random, sides)
        won, scope = scopa.categories(piles, HOUSE), most_scope(random, piles)
        real = primiera.compare(piles, True)
        assert accepted(scopa.require_consistent, won, HOUSE, scope, (), real), piles
        best = misnamed(random, piles)
        won = replace(won, primiera=best.winner, napola_length=max(won.napola_length, 3))
        if random.random() < 0.3:
            won = replace(won, **{random.choice(["cards", "denari"]): random.randrange(sides)})
        passed = accepted(scopa.require_consistent, won, HOUSE, scope, (), best)
        assert passed == scopa_piles_exist(best, won, scope), (best, won, scope)
        seen[passed] += 1
    assert min(seen[True], seen[False]) > 20


WON = {"cards": 0, "denari": 0, "settebello": 0, "primiera": "best"}
WON |= {"best_0": "7d 7c 7s Fb", "best_1": "6d 6c 6s 7b"}
COUNTS = WON | {"denari": 5, "aces": 2, "kings": 2, "knights": 2, "knaves": 2}
ASSI = {"best_0": "7d Ac As Ab", "best_1": "6d 7c 7s 7b", "aces": 0}
LOW = {"best_0": "2d 7c 7s 7b", "best_1": "7d 6c 6s 6b", "settebello": 1}
UNFIT = "best_cards_do_not_fit"


@pytest.mark.parametrize(
    ("game", "given", "code", "field"),
    [
        ("guardia", COUNTS | ASSI, UNFIT, "aces"),
        ("guardia", COUNTS | LOW | {"denari": 0, "cards": 1}, UNFIT, "denari"),
        ("guardia", COUNTS | LOW | {"denari": 5}, UNFIT, "denari"),
        ("guardia", COUNTS | {"best_1": "6d 6c 6s 6b"}, "card_with_nobody", "primiera"),
        ("scopa", WON | {"best_1": "6d 6c 6s 6b"}, "card_with_nobody", "primiera"),
        ("scopa", WON | {"settebello": 1}, UNFIT, "settebello"),
        ("scopa", WON | LOW, UNFIT, "denari"),
        ("scopa", WON | {"best_0": "7d Fc Fs Fb", "best_1": "6d 7c 7s 7b"}, UNFIT, "cards"),
        ("scopa", WON | {"best_0": "7d 7c 7s Fb 0b"}, "suit_is_not_missing", "best_0"),
        ("guardia", COUNTS | {"best_2": "5d"}, "one_per_side", "primiera"),
    ],
)
def test_a_refusal_names_the_answer_at_fault(ask, game, given, code, field):
    assert refusal(ask(f"{game}/score", **given)) == (422, code, field)


def test_a_suit_left_out_is_none_unless_every_suit_must_be_said(client):
    match, short = Match(client, "scopa"), WON | {"best_0": "7d 7c 7s"}
    assert refusal(match.send("score", **short, all_suits=True))[1:] == ("missing", "primiera")
    assert match.add("score", **short)["totals"] == [3, 1]
    said = short | {"best_0": "7d 7c 7s 0B", "all_suits": True}
    assert match.add("score", **said)["totals"] == [6, 2]


def test_a_side_may_have_no_cards_at_all(ask):
    nothing = " ".join("0" + suit for suit in SUITS)
    given = WON | {"best_0": "7d 7c 7s 7b", "best_1": nothing}
    assert ask("scopa/score", **given).json["points"] == [4, 0]


def test_a_released_address_keeps_its_verdict_and_shows_the_missing_suit(client):
    address = "/scopa/primiera?pile=7d+7c+7s&pile=Fd+Fc+Fs+Fb"
    page = client.get(address).text
    assert "Primiera to Side B" in page
    assert 'value="7d 7c 7s 0b"' in page
    assert "Nobody has: 7 of bastoni" in page
    assert "Primiera to" not in client.get(address + "&all_suits=true").text
