"""A short form is accepted when some piles give it, and refused when none do."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from operator import add
from random import Random

import pytest

from referee.rules import briscola, guardia, primiera, scopa
from referee.rules.cards import DECK, SUITS
from referee.rules.game import leader
from referee.rules.guardia import score
from referee.rules.problems import Impossible
from tests.support import refusal

SUIT = DECK[:10]  # the denari
LEADS = 170  # room for any lead in primiera, from -84 to 84


def real_sizes(facts_of, all_suits):
    """Of all 2**40 deals to two sides: the first pile's sizes, by its facts and the primiera.

    Suit by suit, deals with the same facts are one number, with a bit for each size and lead.
    """
    deals = {(facts_of((), False), False, False): 1 << LEADS // 2}
    for is_denari in (False, False, False, True):
        shares, grown = set(), defaultdict(int)
        for owners in product((0, 1), repeat=len(SUIT)):
            mine, theirs = dealt(SUIT, owners, 2)
            best = [max(map(primiera.value, cards), default=0) for cards in (mine, theirs)]
            step = len(mine) * LEADS + best[0] - best[1]
            lacks = all_suits and not mine, all_suits and not theirs
            shares.add((facts_of(mine, is_denari), *lacks, step))
        for (facts, *lacked), bits in deals.items():
            for more, *lacks, step in shares:
                key = tuple(map(add, facts, more)), lacked[0] or lacks[0], lacked[1] or lacks[1]
                grown[key] |= bits << step if step > 0 else bits >> -step
        deals = grown
    sizes, level = defaultdict(set), 1 << LEADS // 2
    for (facts, *lacks), bits in deals.items():
        for size in range(len(DECK) + 1):
            if leads := bits >> size * LEADS & (1 << LEADS) - 1:
                found = {0: leads >= 2 * level, None: leads & level, 1: leads & level - 1}
                if any(lacks):
                    found = {None if all(lacks) else lacks.index(False): True}
                for winner in filter(found.get, found):
                    sizes[facts, winner].add(size)
    return sizes


def dealt(cards, owners, sides):
    owned = list(zip(cards, owners, strict=True))
    return tuple(tuple(card for card, owner in owned if owner == side) for side in range(sides))


def guardia_facts(cards, is_denari):
    honours = (rank + "d" in cards for rank in "ARCF")
    return is_denari * len(cards), is_denari * ("7d" in cards), *honours


def scopa_facts(cards, is_denari):
    runs = [next((n for n, c in enumerate(SUIT) if (c in cards) != mine), 10) for mine in (1, 0)]
    facts = len(cards), "7d" in cards, "Rd" in cards, *(run * (run >= 3) for run in runs)
    return tuple(is_denari * fact for fact in facts)


def accepted(check, *deal):
    try:
        check(*deal)
    except Impossible:
        return False
    return True


def skewed_piles(random, sides):
    """Each suit leans its own way, so piles are often tiny, huge or short of a suit."""
    size = [random.random() ** 2 for _ in range(sides)]
    leanings = ([each * random.random() ** 3 for each in size] for _ in SUITS)
    owners = [side for lean in leanings for side in random.choices(range(sides), lean, k=10)]
    return dealt(DECK, owners, sides)


def most_scope(random, piles):
    scope = [len(pile) // 2 for pile in piles]
    while sum(scope) > 18:
        scope[random.choice([side for side, made in enumerate(scope) if made])] -= 1
    return tuple(scope)


def fits(sizes, most_cards, scope):
    return any(
        leader((size, 40 - size)) == most_cards and 2 * scope[0] <= size <= 40 - 2 * scope[1]
        for size in sizes
    )


def sent(**sides):
    return {name: "tie" if side is None else side for name, side in sides.items()}


@pytest.mark.parametrize("sides", [2, 3])
def test_real_scopa_piles_score_the_same_by_categories(ask, sides):
    random = Random(sides)
    for _ in range(150):
        piles = skewed_piles(random, sides)
        names = ("napola", "re_bello", "primiera_needs_all_suits")
        house = {name: random.random() < 0.7 for name in names}
        won = scopa.categories(piles, scopa.Rules(**house))
        both = house | {"scope": ",".join(map(str, most_scope(random, piles)))}
        short = sent(cards=won.cards, denari=won.denari, primiera=won.primiera)
        short |= {"settebello": won.settebello, "re_bello_to": won.re_bello}
        if won.napola is not None:
            short |= {"napola_to": won.napola, "napola_length": won.napola_length}
        sheet = scopa.score(won, tuple(map(int, both["scope"].split(","))), scopa.Rules(**house))
        assert ask("scopa/score", **short, **both).json.get("points") == list(sheet.points), piles


def test_real_guardia_piles_score_the_same_by_counts(ask):
    random = Random(0)
    for _ in range(150):
        piles, all_suits = skewed_piles(random, 2), random.random() < 0.7
        counts = score.count(piles, guardia.Rules(primiera_needs_all_suits=all_suits))
        scope = ",".join(map(str, most_scope(random, piles)))
        both = {"scope": scope, "primiera_needs_all_suits": all_suits}
        short = sent(cards=counts.most_cards, primiera=counts.primiera)
        short |= {"settebello": counts.settebello, "denari": counts.denari[0]}
        for name, held in zip(
            ("aces", "kings", "knights", "knaves"), counts.honours.values(), strict=True
        ):
            short[name] = held[0]
        if all(piles) and random.random() < 0.5:
            best = [" ".join(cards) for cards in primiera.compare(piles, all_suits).best]
            short |= {"primiera": "best", "best_0": best[0], "best_1": best[1]}
        by_cards = ask("guardia/score", pile=" ".join(piles[0]), **both).json
        assert ask("guardia/score", **short, **both).json["items"] == by_cards["items"], piles


@pytest.mark.parametrize("all_suits", [True, False])
def test_guardia_counts_against_every_deal(all_suits):
    real = real_sizes(guardia_facts, all_suits)
    rules, random = guardia.Rules(primiera_needs_all_suits=all_suits), Random(0)
    tally = Counter()
    for facts in random.sample(list(product(range(11), (0, 1), *[range(5)] * 4)), 1000):
        denari, seven, *held = facts
        honours = {rank: (n, 4 - n) for rank, n in zip("ARCF", held, strict=True)}
        made = random.randint(0, 18)
        for most, scope in product((0, 1, None), [(0, 0), (made, random.randint(0, 18 - made))]):
            possible, passed = [], []
            for winner in (0, 1, None):
                counts = score.Counts(most, 1 - seven, winner, (denari, 10 - denari), honours)
                possible.append(fits(real[facts, winner], most, scope))
                passed.append(accepted(score.require_consistent, counts, rules, scope))
            # Exact but for the primiera.
            assert any(possible) == any(passed), (facts, most, scope)
            tally.update(zip(possible, passed, strict=True))
    assert tally[True, False] == 0
    assert tally[False, True] < 0.06 * tally[True, True]


def every_scopa_form(sides):
    side, or_tie = range(sides), (*range(sides), None)
    napole = [(None, 3), *product(side, range(3, 11))]
    for *prizes, napola in product(or_tie, or_tie, side, or_tie, side, napole):
        yield scopa.Categories(*prizes, *napola)


@pytest.mark.parametrize("all_suits", [True, False])
def test_scopa_categories_of_two_sides_against_every_deal(all_suits):
    rules = scopa.Rules(napola=True, re_bello=True, primiera_needs_all_suits=all_suits)
    real = defaultdict(set)
    for ((denari, seven, re, *runs), winner), sizes in real_sizes(scopa_facts, all_suits).items():
        most = leader((denari, 10 - denari))
        won = scopa.Categories(None, most, 1 - seven, winner, 1 - re, leader(runs), max(*runs, 3))
        real[won] |= sizes
    for won, made in product(every_scopa_form(2), (0, 9, 10, 11, 14, 16, 18)):
        for scope in ((made, 0), (18 - made, made)):
            possible = fits(real[replace(won, cards=None)], won.cards, scope)
            passed = accepted(scopa.require_consistent, won, rules, scope)
            # From 15 scope, the other pile may be too small for its primiera.
            assert passed == possible or (passed and max(scope) >= 15), (won, scope)


@pytest.mark.parametrize("sides", [2, 3])
def test_briscola_points_against_every_deal(sides):
    real = {(0, 0)}
    for worth in [*briscola.POINTS.values()] * 4:
        real |= {(a + worth, b) for a, b in real} | {(a, b + worth) for a, b in real}
    for a, b in product(range(121), range(121 if sides == 3 else 1)):
        points = (a, 120 - a - b, b)[:sides]
        assert accepted(briscola.score, points) == ((a, b) in real), points


WON = {"cards": 1, "denari": 0, "settebello": 0, "primiera": 0}
NAPOLA = WON | {"napola": True, "napola_to": 0}
COUNTS = WON | {"denari": 5, "aces": 2, "kings": 2, "knights": 2, "knaves": 2}
BEST = {"primiera": "best", "best_0": "6d 7c 7s Fb", "best_1": "7d 6c 6s 7b"}


@pytest.mark.parametrize(
    ("game", "given", "code", "field"),
    [
        ("scopa", WON | {"scope": "10,0"}, "no_room_for_scope", "scope"),
        ("scopa", WON | {"cards": "tie", "scope": "0,10,8"}, "no_room_for_scope", "scope"),
        ("scopa", WON | {"scope": "10,9"}, "too_many_scope", "scope"),
        ("scopa", NAPOLA | {"napola_length": 10, "primiera": 1}, "needs_denari", "primiera"),
        ("scopa", NAPOLA | {"napola_length": 6}, "napola_is_longer", "napola_length"),
        ("scopa", NAPOLA | {"napola_length": 5, "denari": "tie"}, "denari_do_not_fit", "denari"),
        ("guardia", COUNTS | {"scope": "10,0"}, "no_room_for_scope", "scope"),
        ("guardia", COUNTS | BEST, "settebello_is_best", "settebello"),
        (
            "guardia",
            COUNTS | {"denari": 10, "aces": 4, "primiera": "tie"},
            "primiera_not_tied",
            "primiera",
        ),
        ("briscola", {"card_points": "119,1"}, "one_card_point", "card_points"),
    ],
)
def test_a_refusal_names_its_cause_and_the_way_out(ask, game, given, code, field):
    response = ask(f"{game}/score", **given)
    assert refusal(response) == (422, code, field)
    assert ("Totals" in response.json["error"]["message"]) == (
        game != "briscola" and code != "too_many_scope"
    )


def found_by_search(random, won, scope, rules):
    """Moves cards among three piles for as long as that loses no category."""

    def misses(owners):
        piles = dealt(DECK, owners, 3)
        got = scopa.categories(piles, rules)
        got = replace(got, napola_length=max(got.napola_length, 3))
        short = sum(max(0, 2 * made - len(pile)) for made, pile in zip(scope, piles, strict=True))
        return short + sum(getattr(got, name) != wanted for name, wanted in vars(won).items())

    run = won.napola_length * (won.napola is not None)
    fixed = {6: won.settebello, 9: won.re_bello} | dict.fromkeys(range(run), won.napola)
    free = [place for place in range(40) if place not in fixed]
    for _ in range(200):
        lean = [random.random() for _ in scope]
        owners = [fixed.get(place, *random.choices(range(3), lean)) for place in range(40)]
        missed = misses(owners)
        for _ in range(200):
            moved = owners.copy()
            for place in random.sample(free, 2):
                moved[place] = random.randrange(3)
            if (now := misses(moved)) <= missed:
                owners, missed = moved, now
            if not missed:
                return True
    return False


def test_accepted_scopa_categories_of_three_sides_have_piles():
    random, rules = Random(0), scopa.Rules(napola=True, re_bello=True)
    searched = 0
    for won in random.sample(list(every_scopa_form(3)), 80):
        scope = tuple(random.randint(0, 4) for _ in range(3))
        if accepted(scopa.require_consistent, won, rules, scope):
            searched += 1
            assert found_by_search(random, won, scope, rules), (won, scope)
    assert searched > 15
