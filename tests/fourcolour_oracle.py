"""A plain exhaustive search, written from the rules alone, and hands to try it on."""

from collections import Counter
from functools import cache
from itertools import combinations

from referee.rules.fourcolour.faces import FACES


def meld_table(soldier_pairs):
    """Cards, then points on the table and in hand."""
    table = []
    for colour in "rygw":
        king = colour + "K"
        table += [([king], 1, 1), ([king] * 4, 8, 6)]
        table += [([colour + p for p in "KAE"], 2, 2), ([colour + p for p in "RHC"], 1, 1)]
        for piece in "AERHCS":
            table += [([colour + piece] * 3, 1, 3), ([colour + piece] * 4, 6, 8)]
            if soldier_pairs or piece != "S":
                table.append(([colour + piece] * 2, 0, 0))
    for size, points in ((3, 3), (4, 5)):
        table += [
            ([c + "S" for c in colours], points, points) for colours in combinations("rygw", size)
        ]
    return table


TABLES = {
    pairs: {face: [row for row in meld_table(pairs) if face in row[0]] for face in FACES}
    for pairs in (True, False)
}


def exhaustive(hand, winning, soldier_pairs=True):
    """The most cards that can be matched, and the most points among such splits."""

    @cache
    def search(cards, first=None):
        if not cards:
            return 0, 0
        face = first or cards[0]
        options = [search(without(cards, [face]))]
        for meld, on_table, in_hand in TABLES[soldier_pairs][face]:
            if (rest := without(cards, meld)) is not None:
                matched, points = search(rest)
                options.append((matched + len(meld), points + (on_table if first else in_hand)))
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
    melds = [meld for meld, _, _ in meld_table(True) if set(meld) <= set(faces)]
    cards = []
    while len(cards) < 21:
        more = random.choice(melds) if random.random() < 0.95 else [random.choice(faces)]
        if max(Counter(cards + more).values()) <= 4:
            cards += more
    cards = [FACES[FACES.index(card)] for card in cards[:21]]
    random.shuffle(cards)
    return tuple(cards)
