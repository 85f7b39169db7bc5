"""A plain exhaustive search, written from the rules alone, and hands to try it on."""

from collections import Counter
from functools import cache
from itertools import combinations

from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import FACES

PUBLISHED = Rules()


@cache
def meld_table(rules):
    """Cards, then points on the table and in hand."""
    table = []
    for colour in "rygw":
        king = colour + "K"
        table += [
            ([king], 1, 1),
            ([king] * 4, *((6, 8) if rules.four_generals_as_others else (8, 6))),
        ]
        for pieces, points in (("KAE", rules.command_points), ("RHC", rules.field_points)):
            table.append(([colour + piece for piece in pieces], points, points))
        for piece in "AERHCS":
            table += [([colour + piece] * 3, 1, 3), ([colour + piece] * 4, 6, 8)]
            if rules.soldier_pairs or piece != "S":
                table.append(([colour + piece] * 2, 0, 0))
    for size, points in ((3, rules.three_soldiers_points), (4, rules.four_soldiers_points)):
        table += [
            ([c + "S" for c in colours], points, points) for colours in combinations("rygw", size)
        ]
    return table


@cache
def melds_by_face(rules):
    return {face: [row for row in meld_table(rules) if face in row[0]] for face in FACES}


def exhaustive(hand, winning, rules=PUBLISHED):
    """The most cards matched, the most points among those, and whether a four doubles them."""
    locked = {face: n for face, n in Counter(hand).items() if n > 2 and rules.triples_locked}
    table = melds_by_face(rules)

    def allowed(meld, first):
        from_hand = list(without(meld, [first]) if first else meld)
        lone = len(meld) == 1
        return all(
            from_hand.count(face) == locked[face] == len(from_hand) or (lone and locked[face] == 3)
            for face in from_hand
            if face in locked
        )

    @cache
    def search(cards, first=None):
        if not cards:
            return 0, 0, False
        face = first or cards[0]
        options = [search(without(cards, [face]))]
        for meld, on_table, in_hand in table[face]:
            if (rest := without(cards, meld)) is not None and (not locked or allowed(meld, first)):
                matched, points, four = search(rest)
                four = four or (rules.four_doubles and meld == [face] * 4)
                options.append(
                    (matched + len(meld), points + (on_table if first else in_hand), four)
                )
        return max(options)

    return search(tuple(sorted([*hand, *filter(None, [winning])])), winning)


def without(cards, meld):
    rest = list(cards)
    for card in meld:
        if card not in rest:
            return None
        rest.remove(card)
    return tuple(rest)


def random_hand(random, faces=FACES):
    """21 cards that mostly form melds, since a shuffled deck almost never closes."""
    melds = [meld for meld, _, _ in meld_table(PUBLISHED) if set(meld) <= set(faces)]
    cards = []
    while len(cards) < 21:
        more = random.choice(melds) if random.random() < 0.95 else [random.choice(faces)]
        if max(Counter(cards + more).values()) <= 4:
            cards += more
    cards = [FACES[FACES.index(card)] for card in cards[:21]]
    random.shuffle(cards)
    return tuple(cards)
